import { UserError } from '../../errors.js';
import { outlineSuite } from '../../pipeline/cases/suite.js';
import { targetOf } from '../../pipeline/cases/target.js';
import type { RunContext } from '../../pipeline/context.js';
import { approve, planNewRun } from '../../pipeline/plan.js';
import { chooseAgents } from '../../pipeline/project.js';
import { performRun, runExperiment, showRun } from '../../pipeline/run.js';
import { freshFailures, storedFailures } from './failures.js';
import { type RuleToImprove, racePlanner, resumedPlanner, splitWordings } from './planner.js';
import { MOST_REWRITES, propose } from './proposer.js';
import { BASELINE } from './study.js';

/** Returns the exit code. */
export async function improveRule(id: string, ownRewrites: string[], context: RunContext): Promise<number> {
  const { project, options } = context;
  if (options.resume) return runExperiment(resumedPlanner(id), context);

  const selection = { ...options, checks: options.checks && [id, ...options.checks] };
  const suite = await outlineSuite(project, selection, { mayDraft: false });
  const subject = { suite, target: await targetOf(project.root, suite, id) };
  if (ownRewrites.length === 0) return improveByAgent(subject, context);

  const { rule } = subject.target;
  if (ownRewrites.includes(rule.text))
    throw new UserError('--try gives the rule as it is worded now.', 'Give other words for it.', rule);
  return runExperiment(racePlanner(subject, { rewrites: [...new Set(ownRewrites)] }), context);
}

/** Finds failures, asks for rewrites, and then races and confirms them. The user is asked only once, at the start. */
async function improveByAgent(subject: RuleToImprove, context: RunContext): Promise<number> {
  const wordings = splitWordings(subject.target);
  const placeholders = Array<string>(MOST_REWRITES).fill(subject.target.rule.text);
  const proposed = await planNewRun(racePlanner(subject, { rewrites: placeholders, wordings }), context);
  // Workers run the trials, but the rewrites are asked for here, so this machine needs a login too.
  if (context.options.queue) await chooseAgents(context.project, context.options);
  const stored = storedFailures(context, subject, wordings.seen, proposed.plan.agents[0]!.key);
  const search = stored ? '' : `, after up to about ${BASELINE.trials} trials that look for failures to show it`;
  if (!(await approve(proposed, context, [`On top of these calls, one asks the agent for rewrites${search}.`])))
    return 0;

  const evidence = stored ?? (await freshFailures(context, subject, wordings.seen));
  if ('exitCode' in evidence) return evidence.exitCode;
  const { rewrites, preparation } = await propose(context, subject.target, evidence, wordings.heldOut.length > 0);
  showRewrites(rewrites, context);
  const race = await planNewRun(racePlanner(subject, { rewrites, wordings, preparation }), context);
  return showRun(await performRun(race, context), context);
}

/** The rewrites are paid for, and they are stored only if their run gets to start. */
function showRewrites(rewrites: string[], { display }: RunContext): void {
  const lines = [
    'The agent proposes these. If the run fails, you can give them to --try.',
    ...rewrites.map((text, index) => `${index + 1}. ${text}`),
  ];
  for (const text of lines) display.onEvent({ type: 'notice', level: 'info', text });
}
