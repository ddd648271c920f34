import { UserError } from '../../errors.js';
import { DUEL_MAX_RUNS } from '../../experiments/schedule.js';
import { withRuleReplaced } from '../../instructions/edit.js';
import { patchBetween } from '../../instructions/patch.js';
import type { Plan } from '../../ledger/types.js';
import { caseTrials } from '../../pipeline/cases/case-trials.js';
import { runsOfInstructions } from '../../pipeline/cases/earlier-runs.js';
import { type SuiteOutline, unguarded } from '../../pipeline/cases/suite.js';
import type { Target } from '../../pipeline/cases/target.js';
import type { Planner } from '../../pipeline/planner.js';
import { summarize } from '../../report/trials/summary.js';
import { isRunOf } from '../../report/trials/trial-mode.js';
import { withJobs } from '../../suite/pool.js';
import type { Case } from '../../suite/types.js';
import { decayMode } from '../decay/mode.js';
import type { ImproveDesign } from './design.js';
import { improveMode } from './mode.js';

export interface RuleToImprove {
  suite: SuiteOutline;
  target: Target;
}

/** The proposer and the race get the `seen` wordings; the winner is confirmed on the others. */
interface Wordings {
  seen: string[];
  heldOut: string[];
}

interface Candidates {
  rewrites: string[];
  /** If this is missing, every stage uses all of the case's wordings. */
  wordings?: Wordings;
  preparation?: Plan['preparation'];
}

export function racePlanner(
  { suite, target }: RuleToImprove,
  { rewrites, wordings, preparation }: Candidates,
): Planner<ImproveDesign> {
  const { rule, documents, check } = target;
  const texts = Object.fromEntries(rewrites.map((text, index) => [`rewrite-${index + 1}`, text]));
  const arms = Object.entries(texts).map(([arm, text]) => [arm, withRuleReplaced(documents, rule, text)] as const);
  const oneWording = `Case "${target.case.id}" has one wording, so the proposer is not shown it. More would make the proof stronger.`;
  return improvePlanner(check.id, async ({ reportsFolder }, options) => ({
    ...suite,
    cases: suite.cases.map((entry) =>
      entry === target.case && wordings && !entry.jobs ? { ...entry, prompts: wordings.seen } : entry,
    ),
    arms: Object.fromEntries(arms),
    patches: Object.fromEntries(arms.map(([arm, files]) => [arm, patchBetween(documents, files)])),
    warnings: [...suite.warnings, ...unguarded(options), ...(wordings?.heldOut.length === 0 ? [oneWording] : [])],
    preparation,
    design: {
      kind: 'improve',
      check: check.id,
      candidates: Object.keys(texts),
      heldOut: wordings?.heldOut,
      rewrites: texts,
      decays: lastDecayed(reportsFolder, suite, check.id),
      runs: options.runs,
      maxRuns: options.maxRuns ?? DUEL_MAX_RUNS,
    },
  }));
}

/** A few trials of the files as they are, to see the rule broken. */
export function baselinePlanner({ suite, target }: RuleToImprove, prompts: string[]): Planner<ImproveDesign> {
  return improvePlanner(target.check.id, async (_, { maxRuns = DUEL_MAX_RUNS }) => ({
    ...suite,
    cases: [{ ...onlyWith(target.case, prompts), checks: [target.check] }],
    design: { kind: 'improve', check: target.check.id, maxRuns },
  }));
}

export function resumedPlanner(check: string): Planner<ImproveDesign> {
  return improvePlanner(check, () => Promise.reject(new Error('A resumed run has its plan already.')));
}

export function splitWordings({ case: { prompts, jobs }, check }: Target): Wordings {
  if (!jobs) {
    const half = Math.ceil(prompts.length / 2);
    return { seen: prompts.slice(0, half), heldOut: prompts.slice(half) };
  }
  // Jobs are dealt out in turn, so that each half has some that give the rule an occasion.
  const likely = jobs.filter(({ occasions }) => occasions?.includes(check.id)).flatMap((job) => job.prompts);
  const dealt = [...new Set([...likely, ...prompts])];
  return { seen: dealt.filter((_, index) => index % 2 === 0), heldOut: dealt.filter((_, index) => index % 2 === 1) };
}

function onlyWith(entry: Case, prompts: string[]): Case {
  const jobs = entry.jobs?.filter((job) => prompts.includes(job.prompts[0]!));
  return jobs ? withJobs(entry, jobs) : { ...entry, prompts };
}

function improvePlanner(check: string, outline: Planner<ImproveDesign>['outline']): Planner<ImproveDesign> {
  return {
    mode: improveMode,
    check,
    givenAndPlanned: ({ design }) => ({ 'The check': [check, design.check] }),
    outline,
    admit(agents) {
      if (agents.length > 1)
        throw new UserError('improve tunes a rule for one agent at a time.', 'Name one with --agent.');
    },
    trials: ({ plan }) => caseTrials(plan),
  };
}

/** Tells whether the last decay run that had this check saw it fade, though the agent still had the rule. */
function lastDecayed(reportsFolder: string, { instructions }: SuiteOutline, id: string): boolean | undefined {
  const hasCheck = ({ design, cases }: Plan): boolean =>
    design.kind === decayMode.name && cases.some(({ checks }) => checks.some((check) => check.id === id));
  const [run] = runsOfInstructions(reportsFolder, instructions, hasCheck);
  return run && isRunOf(decayMode, run)
    ? summarize(decayMode, run).results.some(
        ({ check, decays, advice }) => check === id && decays && advice.code !== 'deliver',
      )
    : undefined;
}
