import { looksAtWholeWork } from '../../suite/leaves.js';
import type { Matcher, Source } from '../../suite/types.js';
import { excerptOf } from '../excerpt.js';
import { allOf, anyOf, negate, withoutMoot, type Decision } from '../decision.js';
import type { MatchInput } from '../grading.js';
import { matchAst } from './ast.js';
import { matchCommand } from './command.js';
import { matchGlob } from './glob.js';
import { matchJudge } from './judge.js';
import { matchFate, matchLiteral, matchName } from './literal.js';
import { matchRegex } from './regex.js';
import { matchRun } from './run.js';

type Keyed = Exclude<Matcher, string>;
type KeyOf<Union> = Union extends unknown ? keyof Union : never;
type Kind = Exclude<KeyOf<Keyed>, 'flags'>;

const MATCHERS: { [Key in Kind]: (matcher: Extract<Keyed, Record<Key, unknown>>, scope: MatchInput) => Decision } = {
  regex: matchRegex,
  glob: matchGlob,
  ast: matchAst,
  run: matchRun,
  judge: matchJudge,
  any: ({ any }, scope) => anyOf(any, (member) => match(member, scope)),
  all: ({ all }, scope) => allOf(all, (member) => match(member, scope)),
  not: ({ not }, scope) => negate((looksAtWholeWork(not) ? match : matchEach)(not, negated(scope))),
};

const STRING_MATCHERS: Partial<Record<Source, typeof matchLiteral>> = {
  commands: matchCommand,
  tools: matchName,
  skills: matchName,
  dirty: matchFate,
};

function negated(scope: MatchInput): MatchInput {
  return { ...scope, failsOn: scope.failsOn && (scope.failsOn === 'yes' ? 'no' : 'yes') };
}

/** Decides whether any item in scope matches. */
export function match(matcher: Matcher, scope: MatchInput): Decision {
  if (typeof matcher === 'string') return (STRING_MATCHERS[scope.condition.in] ?? matchLiteral)(matcher, scope);
  const kind = Object.keys(matcher).find((key) => key in MATCHERS) as Kind;
  return MATCHERS[kind](matcher as never, scope);
}

/** Decides whether every item in scope matches. A no comes with the item that does not. */
export function matchEach(matcher: Matcher, scope: MatchInput): Decision {
  const decisions = scope.items.map((item): Decision => {
    const decision = match(matcher, { ...scope, items: [item] });
    return decision.kind === 'no' ? { kind: 'no', excerpt: decision.excerpt ?? excerptOf(item) } : decision;
  });
  return allOf(withoutMoot(decisions), (decision) => decision);
}
