import { UserError } from '../../errors.js';
import type { Display } from '../../ui/types.js';
import { outlineSuite } from '../cases/suite.js';
import { targetOf } from '../cases/target.js';
import type { Session } from '../mode.js';
import { proposeRun } from '../run/new-run.js';
import { runExperiment } from '../run/session.js';
import { freshFailures, storedFailures } from './failures.js';
import { type Brief, raceMode, resumedMode, splitWordings } from './modes.js';
import { MOST_REWRITES, propose } from './proposer.js';

/** Returns the exit code. */
export async function improveRule(id: string, ownRewrites: string[], session: Session): Promise<number> {
  const { project, options } = session;
  if (options.resume) return runExperiment(resumedMode(id), session);

  const selection = { ...options, checks: options.checks && [id, ...options.checks] };
  const suite = await outlineSuite(project, selection, { mayDraft: false });
  const brief = { suite, target: await targetOf(project.root, suite, id) };
  if (ownRewrites.length === 0) return improveByAgent(brief, session);

  const { rule } = brief.target;
  if (ownRewrites.includes(rule.text))
    throw new UserError('--try gives the rule as it is worded now.', 'Give other words for it.', rule);
  return runExperiment(raceMode(brief, { rewrites: [...new Set(ownRewrites)] }), session);
}

/** Failing evidence, then rewrites, then one run that races and confirms them. The user is asked once, at the start. */
async function improveByAgent(brief: Brief, asking: Session): Promise<number> {
  const wordings = splitWordings(brief.target.case.prompts);
  const placeholders = Array<string>(MOST_REWRITES).fill(brief.target.rule.text);
  const agreed = await proposeRun(raceMode(brief, { rewrites: placeholders, wordings }), asking);
  if (!agreed) return 0;

  const session = { ...asking, display: alreadyAgreed(asking.display) };
  const evidence =
    storedFailures(session, brief, wordings.seen, agreed.plan.agents[0]!.key) ??
    (await freshFailures(session, brief, wordings.seen));
  if ('exitCode' in evidence) return evidence.exitCode;
  const { rewrites, preparation } = await propose(session, brief.target, evidence, wordings.heldOut.length > 0);
  return runExperiment(raceMode(brief, { rewrites, wordings, preparation }), session);
}

/** The question of whether to go on after the first trials shows a new estimate, so it is still asked. */
function alreadyAgreed(display: Display): Display {
  return {
    ...display,
    showPlan: () => Promise.resolve(),
    confirm: (question, estimate) => (estimate ? display.confirm(question, estimate) : Promise.resolve(true)),
  };
}
