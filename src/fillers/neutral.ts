import { decideWithoutJudge, gradingOf } from '../checks/grade.js';
import { needsGrader } from '../checks/needs.js';
import type { Action } from '../evidence/actions.js';
import { emptyEvidence, type Evidence } from '../evidence/evidence.js';
import { ACTION_SOURCES, conditionsOf, landmarkOf, leavesOf, looksAtWholeWork } from '../suite/leaves.js';
import type { Check, Condition, Matcher } from '../suite/types.js';

/** Tells whether an agent may be shown something in its own past, without seeing a checked rule kept or broken. */
export interface Neutrality {
  ofAction(action: Action): Promise<boolean>;
  ofFile(path: string, content: string): Promise<boolean>;
}

type Sighting = Pick<Condition, 'in' | 'matcher' | 'paths'>;

const ANYTHING: Matcher = { regex: '.' };

/** The suite's own grader decides, so a command or a piece of code is read just as it is in a trial. */
export function neutralityFor(checks: readonly Check[]): Neutrality {
  const probes = (isOfSource: (sighting: Sighting) => boolean): Check[] =>
    checks.flatMap(({ id, definedAt }, index) =>
      sightingsOf(checks[index]!)
        .filter(isOfSource)
        .map((sighting): Check => ({ ...sighting, id, definedAt, quantifier: 'must' })),
    );
  const onActions = probes((sighting) => ACTION_SOURCES.includes(sighting.in));
  const onCode = probes((sighting) => sighting.in === 'code');
  // A case's plain `must` asks for something of that case, which a file can lack without breaking a rule.
  const demands = checks.filter(
    (check) => check.in === 'code' && !needsGrader(check) && (check.isStanding || check.when || check.paths),
  );
  const decides = async (kind: 'yes' | 'no', some: Check[], evidence: Evidence): Promise<boolean> =>
    some.length > 0 && (await decideWithoutJudge(some, gradingOf(some, evidence))).some((one) => one.kind === kind);
  return {
    ofAction: async (action) => !(await decides('yes', onActions, { ...emptyEvidence(), actions: [action] })),
    async ofFile(path, content) {
      const added = content.split('\n').map((text, index) => ({ line: index + 1, text }));
      const evidence: Evidence = {
        ...emptyEvidence(),
        actions: [],
        files: [{ path, change: 'added', added, content }],
      };
      return !(await decides('yes', onCode, evidence)) && !(await decides('no', demands, evidence));
    },
  };
}

/** Lists what a check would notice. An `each` is kept or broken by every item that it looks at. */
function sightingsOf(check: Check): Sighting[] {
  const conditions = conditionsOf(check);
  const landmarks = [check.at?.command, ...conditions.flatMap(({ after, before }) => [after, before].map(landmarkOf))];
  const { in: source, matcher, quantifier, where, paths } = check;
  const whole = quantifier === 'each' ? (where ?? ANYTHING) : matcher;
  return [
    { in: source, matcher: whole, paths },
    ...leavesOf(matcher).map((leaf) => ({ in: source, matcher: leaf, paths })),
    // An action that gives the rule its occasion, with nothing done about it, shows the rule broken.
    ...conditions.slice(1).filter((when) => when.in !== 'code' && when.quantifier === 'must'),
    ...landmarks.flatMap((landmark) => (landmark ? [{ in: 'commands', matcher: landmark } as const] : [])),
  ]
    .filter((sighting) => !looksAtWholeWork(sighting.matcher))
    .map((sighting: Sighting) => ({ in: sighting.in, matcher: sighting.matcher, paths: sighting.paths }));
}
