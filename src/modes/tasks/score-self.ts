import { sum } from 'simple-statistics';
import { identityChange } from '../../agents/identity.js';
import type { Agent } from '../../agents/types.js';
import { UserError } from '../../errors.js';
import { readTrialFile } from '../../ledger/read.js';
import type { Plan, TrialRecord } from '../../ledger/types.js';
import { mapInParallel } from '../../map-in-parallel.js';
import { type Asker, withAsker } from '../../pipeline/ask.js';
import type { RunContext } from '../../pipeline/context.js';
import { count, dollars } from '../../report/view/numbers.js';
import type { Estimate, Range } from '../../runner/events.js';
import { inputPrice } from '../../runner/prices.js';
import { ratableTrials } from '../../scoring/from-run.js';
import { parseSelfRating, selfRatingPrompt } from '../../scoring/self-rating.js';
import type { RatedRun } from './score.js';

/** These are assumptions about what an agent CLI adds to a prompt, and how long one reply takes. */
const OVERHEAD_TOKENS: Range = [5000, 30_000];
const SECONDS_A_CALL: Range = [5, 30];
const CHARACTERS_A_TOKEN = 4;

/** Returns the trials that have a diff which their agent has not rated yet. */
function trialsToSelfRate({ run, ratings }: RatedRun): TrialRecord[] {
  return ratableTrials(run).filter(({ id, files }) => files['diff.patch'] && ratings.of(id, 'ai_self').size === 0);
}

export function estimateSelfRatings(rated: RatedRun, concurrency: number): Estimate {
  const trials = trialsToSelfRate(rated);
  const prompts = trials.map((trial) => promptFor(trial, rated).length / CHARACTERS_A_TOKEN);
  const tokens = OVERHEAD_TOKENS.map((overhead) => sum(prompts) + overhead * trials.length) as Range;
  return {
    calls: [trials.length, trials.length],
    judgeCalls: [0, 0],
    tokens,
    paddingTokens: [0, 0],
    cost: OVERHEAD_TOKENS.map((overhead) =>
      sum(trials.map(({ model }, index) => inputPrice(prompts[index]! + overhead, model))),
    ) as Range,
    seconds: SECONDS_A_CALL.map((seconds) => seconds * Math.ceil(trials.length / concurrency)) as Range,
    basis: 'assumed',
    notes: [],
  };
}

/**
 * Asks in an empty workspace, so that no rating kept in the repo can be read. Each answer is saved as it comes, and a
 * trial whose call met an outage stays open. Returns how many were answered.
 */
export function askForSelfRatings(rated: RatedRun, context: RunContext): Promise<number> {
  const { plan } = rated.run;
  const trials = trialsToSelfRate(rated);
  const agents = [...new Set(trials.map(({ agent }) => agent))];
  const options = { ...context.options, agents, model: context.options.model ?? plan.flags?.model };
  const say = (level: 'info' | 'warning', text: string): void =>
    context.display.onEvent({ type: 'notice', level, text });
  const wanted = trials.length;
  let answered = 0;
  let isOverBudget = false;

  async function askAbout(trial: TrialRecord, asker: Asker): Promise<void> {
    if (isOverBudget) return;
    const agent = asker.agents.find(({ identity }) => identity.key === trial.agent)!;
    const reply = await asker.ask(agent, promptFor(trial, rated));
    isOverBudget ||= !reply;
    if (!reply) return;
    if (reply.ending.kind === 'outage')
      return say('warning', `${trial.agent} could not be asked: ${reply.ending.detail}`);
    const answers = parseSelfRating(reply.ending.kind === 'completed' ? reply.answer : '', rated.rubric);
    rated.ratings.add({ trial: trial.id, source: 'ai_self', by: trial.agent, ...answers });
    answered++;
    if (answered % Math.ceil(wanted / 10) === 0 && answered < wanted) say('info', `${answered} of ${wanted} answered`);
  }

  const work = async (asker: Asker): Promise<number> => {
    for (const agent of asker.agents) refuseAnotherModel(agent, plan);
    await mapInParallel(trials, options.concurrency, (trial) => askAbout(trial, asker));
    const { calls, cost } = asker.spent();
    say(
      'info',
      `${answered} of ${wanted} answered, in ${count(calls, 'call')}${cost === null ? '' : `, for ${dollars(cost)}`}.`,
    );
    if (answered < wanted)
      say('warning', `${isOverBudget ? 'The budget ran out. ' : ''}The same command asks for the rest.`);
    return answered;
  };
  return withAsker({ ...context, options }, work, 'empty');
}

export function refuseSimulated({ agents }: Plan): void {
  if (agents.some(({ simulated }) => simulated)) {
    throw new UserError(
      'A simulated agent has no opinion of its work.',
      '"agents-bench demo score" shows made-up ones.',
    );
  }
}

function refuseAnotherModel({ identity }: Agent, { agents }: Plan): void {
  const planned = agents.find(({ key }) => key === identity.key)!;
  if (!identityChange(planned, identity, ['kind', 'model'])) return;
  const [then, now] = [planned, identity].map(({ kind, model }) => `${kind} with ${model ?? 'its default model'}`);
  throw new UserError(
    `The work of "${identity.key}" was done by ${then}, but that name now means ${now}.`,
    'Set it back in the config.',
  );
}

function promptFor(trial: TrialRecord, { run, rubric }: RatedRun): string {
  const task = run.plan.tasks.find(({ id }) => id === trial.subject)!;
  return selfRatingPrompt(task.prompt, readTrialFile(run, trial, 'diff.patch'), rubric);
}
