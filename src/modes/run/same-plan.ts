import type { Agent } from '../../agents/types.js';
import { UserError } from '../../errors.js';
import type { Plan } from '../../ledger/types.js';
import type { FlagPairs, Mode, RunOptions } from '../mode.js';

export const START_ANEW = 'Run without --resume to start a new run.';

/** A resumed run keeps to its plan. Ignoring a flag that asks for more, such as a gate, would answer another question. */
export function refuseOtherFlags(mode: Mode, plan: Plan, options: RunOptions): void {
  const { design, agents, cases, seed, environment } = plan;
  const ids = (items: { id: string }[]): string[] => items.map(({ id }) => id);
  const checks = cases.flatMap((entry) => entry.checks);
  // With --check, a case that holds none of those checks is in no plan.
  const caseIds = options.checks && ids(cases).every((id) => options.cases?.includes(id)) ? undefined : options.cases;
  const pairs: FlagPairs = {
    '--agent': [options.agents, agents.map(({ key }) => key)],
    '--runs': [options.runs, design.runs],
    '--max-runs': [options.maxRuns, design.maxRuns],
    '--timeout': [options.timeoutSeconds, plan.timeoutSeconds],
    '--seed': [options.seed, seed],
    '--no-sandbox': [options.sandbox ? undefined : 'none', environment.sandbox],
    ...(cases.length > 0 &&
      !('check' in design) && { '--case': [caseIds, ids(cases)], '--check': [options.checks, ids(checks)] }),
    ...mode.givenAndPlanned?.(plan),
  };
  for (const [flag, [given, planned]] of Object.entries(pairs)) {
    if (given === undefined || spelt(given) === spelt(planned)) continue;
    throw new UserError(
      `${flag} differs from the plan of the last unfinished run, which has ${spelt(planned) || 'none'}.`,
      `${flag.startsWith('-') ? 'Leave it out.' : 'Give that one.'} ${START_ANEW}`,
    );
  }
}

export function refuseOtherAgents(plan: Plan, agents: readonly Agent[]): void {
  for (const planned of plan.agents) {
    const now = agents.find(({ identity }) => identity.key === planned.key)?.identity;
    const changed = (['kind', 'version', 'model'] as const).find((part) => now?.[part] !== planned[part]);
    if (!changed) continue;
    throw new UserError(
      `The run used ${planned.key} with ${changed} ${planned[changed] ?? 'unset'}; now it is ${now?.[changed] ?? 'unset'}.`,
      `Trials of two ${changed}s cannot be counted together. Go back to that one. ${START_ANEW}`,
    );
  }
}

/** These may go on, since another login or provider is how a run gets past an outage. */
export function reconfiguredAgents(plan: Plan, agents: readonly Agent[]): string[] {
  const hashOf = (key: string): string | undefined =>
    agents.find(({ identity }) => identity.key === key)?.identity.settingsHash;
  return plan.agents.filter(({ key, settingsHash }) => hashOf(key) !== settingsHash).map(({ key }) => key);
}

function spelt(value: FlagPairs[string][number]): string {
  return [...new Set([value ?? []].flat())].sort().join(',');
}
