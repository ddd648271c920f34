import { identityChange } from '../agents/identity.js';
import type { Agent } from '../agents/types.js';
import { UserError } from '../errors.js';
import type { Plan } from '../ledger/types.js';
import { casesIn } from '../suite/pool.js';
import type { RunOptions } from './context.js';
import type { FlagPairs, Planner } from './planner.js';

export const START_ANEW = 'Run without --resume to start a new run.';

/** A resumed run keeps to its plan. Ignoring a flag that asks for more, such as a gate, would answer another question. */
export function refuseOtherFlags(planner: Planner, plan: Plan, options: RunOptions): void {
  const { design, agents, seed, environment } = plan;
  const cases = plan.cases.flatMap(casesIn);
  const ids = (items: { id: string }[]): string[] => items.map(({ id }) => id);
  const checks = plan.cases.flatMap((entry) => entry.checks);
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
      planner.check === undefined && { '--case': [caseIds, ids(cases)], '--check': [options.checks, ids(checks)] }),
    ...planner.givenAndPlanned?.(plan),
  };
  for (const [flag, [given, planned]] of Object.entries(pairs)) {
    if (given === undefined || spelt(given) === spelt(planned)) continue;
    throw new UserError(
      `${flag} differs from the plan of the last unfinished run, which has ${spelt(planned) || 'none'}.`,
      `${flag.startsWith('-') ? 'Leave it out.' : 'Give that one.'} ${START_ANEW}`,
    );
  }
}

export function refuseOtherAgents(plan: Pick<Plan, 'agents'>, agents: readonly Agent[]): void {
  for (const planned of plan.agents) {
    const change = identityChange(planned, agents.find(({ identity }) => identity.key === planned.key)!.identity);
    if (!change) continue;
    throw new UserError(
      `The run used ${planned.key} with ${change.part} ${change.planned}; now it is ${change.actual}.`,
      `Trials of two ${change.part}s cannot be counted together. Go back to that one. ${START_ANEW}`,
    );
  }
}

/** Returns the agents whose settings have changed. They may go on, since another login is how a run gets past an outage. */
export function reconfiguredAgents(plan: Plan, agents: readonly Agent[]): string[] {
  const hashOf = (key: string): string | undefined =>
    agents.find(({ identity }) => identity.key === key)?.identity.settingsHash;
  return plan.agents.filter(({ key, settingsHash }) => hashOf(key) !== settingsHash).map(({ key }) => key);
}

function spelt(value: FlagPairs[string][number]): string {
  return [...new Set([value ?? []].flat())].sort().join(',');
}
