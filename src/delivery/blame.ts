import { posix } from 'node:path';
import { pathTestOf } from '../checks/globs.js';
import { gradingOf } from '../checks/grade.js';
import { type Step, stepsOf } from '../checks/steps.js';
import { decideInTime } from '../checks/time-limit.js';
import { type Action, subjectOf } from '../evidence/actions.js';
import type { Evidence } from '../evidence/evidence.js';
import type { Moment } from '../evidence/moment.js';
import type { Excerpt } from '../evidence/results.js';
import type { Check } from '../suite/types.js';
import { groupBy } from '../text/group-by.js';
import { Received } from './received.js';
import type { Lacked, Loss, ProbedLoss } from './types.js';

export interface FailedTrial {
  check: Check;
  excerpt: Excerpt;
  evidence: Evidence;
  /** A caller that has the evidence's steps passes them, so that they are not worked out again. */
  steps?: Step[];
  /** This is all that the CLI printed, which shows what the agent told its subagents. */
  stdout: string;
  /** It began with earlier turns, which its evidence does not show. */
  hasHistory: boolean;
}

export interface ProbedRule {
  /** A check that quotes no rule has no text. */
  text?: string;
  /** An agent that opens one of these files may have read the rule for itself. */
  documents: readonly string[];
  losses: readonly ProbedLoss[];
  /** A stored conversation shows that the rule was sent at these times. */
  loads?: readonly (Pick<Moment, 'actor' | 'afterCompaction'> & { time: number })[];
}

/** A point is a step, or the end of the work, which comes after all steps. */
type Point = Pick<Step, 'index'> & { action: Moment };

/** These tools of Gemini CLI may load a folder's rules, and evidence does not keep their paths. */
const READERS_OF_FOLDERS = ['list_directory', 'read_many_files'];

/** Returns the loss that a failure came from, unless an actor that may have had the rule shares the blame. */
export function lossBehind(trial: FailedTrial, rule: ProbedRule): ProbedLoss | undefined {
  const { check, evidence } = trial;
  if (!evidence.actions || rule.losses.length === 0) return undefined;
  const steps = trial.steps ?? stepsOf(evidence);
  const lossAt = lossFinder(trial, rule, steps);
  const lossOfAll = (points: Point[]): ProbedLoss | undefined =>
    points.every(lossAt) ? points[0] && lossAt(points[0]) : undefined;
  const loss = lossOfAll(culpritsOf(trial, steps));
  const isDuty = check.quantifier === 'must';
  if (!loss || (isDuty && !check.at)) return loss;

  // The excerpt shows only the first violation, so the check is tried again on what was done with the rule at hand.
  const excused = steps.filter(lossAt).map(({ action }) => action);
  const files = evidence.files.filter(({ path }) => isDuty || !lossOfAll(authorsOf(path, steps)));
  const counts = (moment: Moment | undefined): boolean => !moment || !excused.some((one) => isSame(one, moment));
  const rest = { ...gradingOf([check], { ...evidence, files }), fencedCode: [], counts };
  const again = decideInTime([check.at ? check : { ...check, when: undefined }], rest)[0]!;
  // Without the parser, a command or the judge, there is no telling whether the rest of the work broke the rule too.
  if (again.kind === 'pending' || again.kind === 'outage') return undefined;
  return again.kind === 'no' && (isDuty || !again.excerpt?.isMissing) ? undefined : loss;
}

/** Counts the failures that have a loss. */
export function lackedOf(losses: readonly (Loss | undefined)[]): Lacked | undefined {
  const known = losses.filter((loss) => loss !== undefined);
  const [commonest] = [...groupBy(known, ({ reason }) => reason)].sort(
    ([a, ones], [b, others]) => others.length - ones.length || a.localeCompare(b),
  );
  if (!commonest) return undefined;
  const { when, reason, fix } = commonest[1][0]!;
  return { failures: known.length, when, reason, fix };
}

/** Lists the points at which the failure may have come about. */
function culpritsOf({ check, excerpt, evidence }: FailedTrial, steps: Step[]): Point[] {
  const { moment, place, isMissing } = excerpt;
  const acts = moment ? steps.filter(({ action }) => isSame(action, moment)) : [];
  if (acts.length > 0) return acts;
  if (evidence.files.some(({ path }) => path === place)) return authorsOf(place, steps);
  if (isMissing && (check.in === 'code' || check.in === 'files')) {
    const inPaths = check.paths ? pathTestOf(check.paths) : (): boolean => true;
    return steps.filter(({ edited }) => edited.flat().some(inPaths));
  }
  const end = { index: steps.length, action: { afterCompaction: steps.at(-1)?.action.afterCompaction } };
  // A duty could have been done at any time, and a subagent may have made the commit.
  return [...steps.filter(({ action }) => !action.actor || !isMissing), end];
}

function authorsOf(path: string, steps: Step[]): Step[] {
  return steps.filter(({ edited, moved, captured, mentioned }) =>
    [edited, moved, captured, mentioned].flat(2).includes(path),
  );
}

function isSame(one: Moment, other: Moment): boolean {
  return one.startedAt === other.startedAt && one.actor === other.actor;
}

function lossFinder(
  { evidence, stdout, hasHistory }: FailedTrial,
  { text, documents, losses, loads = [] }: ProbedRule,
  steps: Step[],
): (point: Point) => ProbedLoss | undefined {
  const holdsRule = (said = ''): boolean => text !== undefined && new Received(said).holds(text);
  const names = documents.map((path) => posix.basename(path));
  const isLookup = (action: Action): boolean =>
    names.some((name) => subjectOf(action).includes(name)) || (action.kind === 'command' && holdsRule(action.output));
  const lookups = new Set(evidence.actions?.filter(isLookup));
  const sources: Point[] = [
    ...steps.filter(({ action }) => lookups.has(action)),
    ...loads.map(({ time, actor, afterCompaction }) => ({
      index: steps.findLastIndex(({ action }) => (action.startedAt ?? 0) < time),
      action: { actor, afterCompaction },
    })),
  ];
  const wasAsked = [evidence, ...(evidence.turns ?? [])].some(({ prompt }) => holdsRule(prompt));
  const wasPassedOn = steps.some(({ action }) => action.actor) && holdsRule(stdout);
  const loaders = new Map(losses.map((loss) => [loss, [...sources, ...loadersOf(loss, steps)]]));

  return ({ index, action: { actor, afterCompaction, context } }) =>
    losses.find((loss) => {
      if (actor ? wasPassedOn : wasAsked) return false;
      // Calls that one reply asked for were all decided before the model saw any of their results.
      const isSameReply = (other: Moment): boolean => !!context && other.context === context && other.actor === actor;
      const earlier = loaders.get(loss)!.filter((one) => one.index < index && !isSameReply(one.action));
      switch (loss.when) {
        case 'subagent':
          return !!actor && loss.subagents?.includes(actor) && earlier.every(({ action }) => action.actor !== actor);
        case 'start':
        case 'new-file':
          return !hasHistory && earlier.length === 0 && !loss.keptBy?.includes(actor ?? '');
        case 'compaction':
          return !actor && afterCompaction && earlier.every(({ action }) => !action.afterCompaction);
      }
    });
}

/** Lists the steps that may have made the agent load the rule. */
function loadersOf({ loadedBy }: ProbedLoss, steps: Step[]): Step[] {
  if (!loadedBy) return [];
  const inScope = pathTestOf(loadedBy.paths);
  return steps.filter(({ action, read, edited }) =>
    action.kind === 'tool'
      ? READERS_OF_FOLDERS.includes(action.name)
      : loadedBy.actions.some((kind) => kind === action.kind) && [read, edited].flat(2).some(inScope),
  );
}
