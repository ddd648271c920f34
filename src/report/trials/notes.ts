import { BLOCKED } from '../../agents/reply.js';
import type { AgentIdentity } from '../../agents/types.js';
import type { Method } from '../../experiments/types.js';
import { trialsOf } from '../../ledger/read.js';
import type { Plan, Run, Stop, TrialRecord } from '../../ledger/types.js';
import { knownSum } from '../../stats/known.js';
import { clipLine, listed } from '../../text/clip.js';
import { count, dollars } from '../view/numbers.js';
import { sentence } from '../advice/advice.js';
import { byFrequency, modelsOf } from './records.js';

/** Returns the notes that a reader must know before trusting any figure. */
export function alertsOf({ plan }: Run, stop: Stop | null): string[] {
  return [
    simulatedNote(plan),
    ...plan.agents.filter(({ simulated }) => !simulated).map(localModelNote),
    stop && stopNote(stop),
    plan.drafted && 'The cases were drafted for this run and nobody has reviewed them. `agents-bench init` saves them.',
    // These say how today's checkout differs from what the stored trials tested.
    ...(plan.derivedFrom ? plan.warnings : []),
  ].filter((note) => typeof note === 'string');
}

/** Returns the alerts, and then what else there is to say of how the figures came about. */
export function notesOf(method: Method, run: Run, stop: Stop | null): string[] {
  const { plan } = run;
  const trials = trialsOf(run);
  const real = plan.agents.filter(({ simulated }) => !simulated);
  return [
    ...alertsOf(run, stop),
    plan.derivedFrom && `These are the trials of run ${plan.derivedFrom}, judged again.`,
    plan.environment.sandbox === 'none' &&
      real.length > 0 &&
      'Trials ran with no sandbox, so an agent could read files and instructions outside its copy of the repo.',
    ...real.map(({ key }) => deliveryNote(plan, key)),
    ...real.flatMap(({ key }) => mixtureNotes(trials, key)),
    !plan.derivedFrom && reuseNote(trials),
    real.some(({ billing }) => billing === 'subscription') && billingNote(trials),
    costNote(plan, trials),
    judgeNote(trials),
    ...denialNotes(trials),
    workerNote(trials),
    method.describeGate?.(plan.design),
    plan.baseline && `A check also fails on a drop from run ${plan.baseline.run} that is too large to be noise.`,
    ...(plan.derivedFrom ? [] : plan.warnings),
  ].filter((note) => typeof note === 'string' && note !== '') as string[];
}

function simulatedNote({ agents }: Plan): string | undefined {
  const keys = agents.filter(({ simulated }) => simulated).map(({ key }) => key);
  if (keys.length === 0) return undefined;
  const whose = keys.length === agents.length ? 'These figures' : `The figures of ${keys.join(', ')}`;
  return `Simulated: no model was called. ${whose} say nothing about any real agent.`;
}

function localModelNote({ billing, model }: AgentIdentity): string | undefined {
  if (billing !== 'local') return undefined;
  return `These rates are of ${clipLine(model ?? '', 60)} in agents-bench's own small agent. A small model's rates tell nothing of larger ones, or of another agent.`;
}

function stopNote({ reason, detail }: Stop): string {
  const cause = {
    budget: 'The run stopped at its limit',
    outage: 'An outage stopped the run',
    interrupted: 'The run was interrupted',
  };
  return `${cause[reason]}, so these results are partial.${detail ? ` ${sentence(detail)}` : ''}`;
}

function deliveryNote({ delivery }: Plan, agent: string): string | undefined {
  const proof = delivery[agent];
  return proof?.proven === false
    ? `No proof that the instructions reach ${agent}: ${sentence(proof.reason)}`
    : undefined;
}

function mixtureNotes(trials: TrialRecord[], key: string): (string | false)[] {
  const own = trials.filter(({ agent, ending }) => agent === key && ending.kind === 'completed');
  const models = modelsOf(trials, key);
  const named = models.map(({ value, times }) => `${clipLine(value, 60)} (${count(times, 'trial')})`);
  const later = own.filter(({ reconfigured }) => reconfigured).length;
  return [
    models.length > 1 && `The figures of ${key} mix several models: ${listed(named)}.`,
    later > 0 &&
      `The program or settings of ${key} changed before a resume, and ${later} of its ${count(own.length, 'trial')} ran after that.`,
  ];
}

function reuseNote(trials: TrialRecord[]): string | undefined {
  const sources = trials.flatMap(({ reusedFrom }) => reusedFrom?.split('/', 1) ?? []);
  if (sources.length === 0) return undefined;
  const runs = listed([...new Set(sources)]);
  return `Reused ${count(sources.length, 'trial')} from ${runs}, at no cost. \`--fresh\` turns that off.`;
}

function billingNote(trials: TrialRecord[]): string {
  const billed = trials.filter(({ usage, calls }) => usage.overage && calls > 0);
  if (billed.length === 0)
    return 'Dollars are API-equivalent: on a subscription, calls count against the plan instead.';
  const cost = dollars(knownSum(billed.map(({ usage }) => usage.cost)) ?? 0);
  return `The plan's allowance was used up, so ${count(billed.length, 'trial')} ran on paid extra usage, for up to ${cost}.`;
}

function costNote(plan: Plan, trials: TrialRecord[]): string | undefined {
  const silent = agentsLeftOutOfCost(plan, trials);
  return silent.length === 0 ? undefined : `The cost leaves out ${silent.join(', ')}, which reported none.`;
}

export function agentsLeftOutOfCost({ agents }: Plan, trials: TrialRecord[]): string[] {
  const reporting = new Set(trials.filter(({ cost }) => cost !== null).map(({ agent }) => agent));
  const silent = agents.filter(({ key, reportsCost }) => !reportsCost && !reporting.has(key)).map(({ key }) => key);
  return reporting.size === 0 ? [] : silent;
}

function judgeNote(trials: TrialRecord[]): string | undefined {
  const judged = new Set<string>();
  for (const [id, { modelJudged, outcome }] of trials.flatMap(({ results }) => Object.entries(results))) {
    if (modelJudged && (outcome === 'passed' || outcome === 'failed')) judged.add(id);
  }
  return judged.size === 0
    ? undefined
    : `These checks were judged by a model, and are only as good as that judge: ${listed([...judged].sort(), 5)}.`;
}

function workerNote(trials: TrialRecord[]): string | undefined {
  const names = trials.flatMap(({ worker }) => (worker?.ownSettings ? worker.name : []));
  if (names.length === 0) return undefined;
  const workers = listed([...new Set(names)]);
  return `${count(names.length, 'trial')} ran with a worker's own arguments or settings for the agent: ${workers}.`;
}

function denialNotes(trials: TrialRecord[]): (string | false)[] {
  const denials = byFrequency(trials.flatMap(({ denied }) => [...new Set(denied)]));
  const named = (isBlocked: boolean): string =>
    listed(
      denials
        .filter(({ value }) => value.startsWith(BLOCKED) === isBlocked)
        .map(({ value, times }) => `${clipLine(value.replace(BLOCKED, ''), 60)} (${count(times, 'trial')})`),
    );
  const network = denials.some(({ value }) => value.startsWith('network'));
  return [
    named(false) &&
      `The sandbox denied ${named(false)}.${network ? " The config's `network` names what trials may reach." : ''}`,
    named(true) && `A hook or a permission rule blocked these attempts: ${named(true)}.`,
  ];
}
