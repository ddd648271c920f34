import { join } from 'node:path';
import { UserError } from '../errors.js';
import { DEFAULT_MAX_RUNS, type DesignOf } from '../experiments/design.js';
import { patchBetween, withRuleReplaced } from '../instructions/edit.js';
import { readRun } from '../ledger/read.js';
import type { Plan, Run } from '../ledger/types.js';
import { summarize } from '../report/summary.js';
import type { Summary, SummaryOf } from '../report/types.js';
import { meaningOf } from '../suite/meaning.js';
import type { Display } from '../ui/types.js';
import { withDesk } from './ask.js';
import { caseTrials } from './case-trials.js';
import { runsOfInstructions } from './earlier-runs.js';
import type { FlagPairs, Mode, Outline, Session } from './mode.js';
import { proposeRun } from './new-run.js';
import { type Failure, failuresIn, MOST_REWRITES, proposerPrompt, rewritesIn } from './proposer.js';
import { runExperiment } from './session.js';
import { outlineSuite, type SuiteOutline } from './suite.js';
import { type Target, targetOf } from './target.js';

type Spent = NonNullable<Plan['preparation']>;

/** Failing evidence, then rewrites, then one run that races and confirms them. Returns the exit code. */
export async function improveRule(id: string, ownRewrites: string[], session: Session): Promise<number> {
  const { project, options, display } = session;
  if (options.resume) {
    const givenAndPlanned = ({ design }: Plan): FlagPairs => ({
      'The check': [id, (design as DesignOf<'improve'>).check],
    });
    return runExperiment({ ...improveMode(), givenAndPlanned }, session);
  }
  const suite = await outlineSuite(
    project,
    { ...options, checks: options.checks && [id, ...options.checks] },
    { mayDraft: false },
  );
  const target = await targetOf(project.root, suite, id);
  const race = (rewrites: string[], extra: Extra = {}): Mode =>
    improveMode(raceOutline(session, suite, target, rewrites, extra));
  if (ownRewrites.length > 0) return runExperiment(race([...new Set(ownRewrites)]), session);

  const { prompts } = target.case;
  const seen = prompts.slice(0, Math.ceil(prompts.length / 2));
  const held = { seen, heldOut: prompts.slice(seen.length) };
  const agreed = await proposeRun(race(Array<string>(MOST_REWRITES).fill(target.rule.text), held), session);
  if (!agreed) return 0;

  const agreedDisplay: Display = {
    ...display,
    showPlan: () => Promise.resolve(),
    confirm: () => Promise.resolve(true),
  };
  const going = { ...session, display: agreedDisplay };
  const evidence =
    storedFailures(session, suite, target, seen, agreed.plan) ?? (await freshFailures(going, suite, target, seen));
  if ('exitCode' in evidence) return evidence.exitCode;
  const { rewrites, preparation } = await propose(session, target, evidence, held.heldOut.length > 0);
  return runExperiment(race(rewrites, { ...held, preparation }), going);
}

function improveMode(outline?: Outline): Mode {
  return {
    kind: 'improve',
    outline: () => Promise.resolve(outline!),
    admit(agents) {
      if (agents.length > 1)
        throw new UserError('improve tunes a rule for one agent at a time.', 'Name one with --agent.');
    },
    trials: ({ plan }) => caseTrials(plan),
  };
}

interface Extra {
  seen?: string[];
  heldOut?: string[];
  preparation?: Spent;
}

function raceOutline(
  { project, options }: Session,
  suite: SuiteOutline,
  target: Target,
  texts: string[],
  extra: Extra,
): Outline {
  const { rule, documents, check } = target;
  const { seen = target.case.prompts, heldOut, preparation } = extra;
  const { runs, maxRuns = DEFAULT_MAX_RUNS.duel } = options;
  const candidates = texts.map((_, index) => `rewrite-${index + 1}`);
  const byArm = <Value>(make: (text: string) => Value): Record<string, Value> =>
    Object.fromEntries(texts.map((text, index) => [candidates[index]!, make(text)]));
  const [decayRun] = runsOfInstructions(
    project.reportsFolder,
    suite.instructions,
    ({ design }) => design.kind === 'decay',
  );
  const decays =
    decayRun &&
    (summarize(decayRun) as SummaryOf<'decay'>).results.some((result) => result.check === check.id && result.decays);
  const oneWording = `Case "${target.case.id}" has one wording, so the proposer is not shown it. More would make the proof stronger.`;
  return {
    ...suite,
    cases: suite.cases.map((entry) => (entry === target.case ? { ...entry, prompts: seen } : entry)),
    arms: byArm((text) => withRuleReplaced(documents, rule, text)),
    patches: byArm((text) => patchBetween(documents, withRuleReplaced(documents, rule, text))),
    warnings: [...suite.warnings, ...(heldOut?.length === 0 ? [oneWording] : [])],
    preparation,
    design: { kind: 'improve', check: check.id, candidates, heldOut, rewrites: byArm(String), decays, runs, maxRuns },
  };
}

function storedFailures(
  { project }: Session,
  suite: SuiteOutline,
  { check }: Target,
  seen: string[],
  { agents }: Plan,
): { failures: Failure[]; spent?: Spent } | undefined {
  const isAlike = (plan: Plan): boolean =>
    String(plan.agents.map(({ key }) => key)) === agents[0]?.key &&
    plan.cases.some(({ checks }) => checks.some((other) => meaningOf(other) === meaningOf(check)));
  for (const run of runsOfInstructions(project.reportsFolder, suite.instructions, isAlike)) {
    const failures = failuresIn(run, check.id, seen);
    if (failures.length > 0) return { failures };
  }
  return undefined;
}

/** A short run of its own. It is the command's result where it finds no failure, or cannot end. */
async function freshFailures(
  session: Session,
  suite: SuiteOutline,
  { check, case: holder }: Target,
  seen: string[],
): Promise<{ failures: Failure[]; spent: Spent } | { exitCode: number }> {
  const cases = [{ ...holder, prompts: seen, checks: [check] }];
  const design = {
    kind: 'improve',
    check: check.id,
    maxRuns: session.options.maxRuns ?? DEFAULT_MAX_RUNS.duel,
  } as const;
  let found: { failures: Failure[]; spent: Spent } | undefined;
  const showResult = async (summary: Summary, footer: string[]): Promise<void> => {
    const run: Run = readRun(join(session.project.reportsFolder, summary.run));
    const failures = summary.stopped ? [] : failuresIn(run, check.id, seen);
    if (failures.length > 0) found = { failures, spent: { calls: summary.calls, cost: summary.cost } };
    else await session.display.showResult(summary, footer);
  };
  const display = { ...session.display, showResult };
  const exitCode = await runExperiment(improveMode({ ...suite, cases, design }), { ...session, display });
  return found ?? { exitCode };
}

async function propose(
  session: Session,
  target: Target,
  { failures, spent = { calls: 0, cost: null } }: { failures: Failure[]; spent?: Spent },
  showsPrompts: boolean,
): Promise<{ rewrites: string[]; preparation: Spent }> {
  session.display.onEvent({ type: 'notice', level: 'info', text: 'Asking the agent for rewrites.' });
  return withDesk({ ...session, spent }, async (desk) => {
    const reply = await desk.ask(desk.agents[0]!, proposerPrompt(target, failures, showsPrompts));
    const rewrites = rewritesIn(reply?.answer ?? '', target.rule.text);
    if (rewrites.length > 0) return { rewrites, preparation: desk.spent() };
    throw new UserError(
      reply
        ? `The agent proposed no usable rewrite (its call ended as ${reply.ending.kind}).`
        : 'The limits leave no call for rewrites.',
      'Run this again, which reuses the failing trials, or give your own with --try.',
    );
  });
}
