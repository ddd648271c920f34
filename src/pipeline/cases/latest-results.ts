import type { CheckVerdict, Design, Tally, Verdict } from '../../experiments/types.js';
import { whyUndelivered } from '../../ledger/delivery.js';
import type { Plan, Run } from '../../ledger/types.js';
import { summarize } from '../../report/trials/summary.js';
import type { TrialMode } from '../../report/trials/trial-mode.js';
import { meaningOf, startOf } from '../../suite/meaning.js';
import { subjectOf } from '../../suite/pool.js';
import type { Case, Check } from '../../suite/types.js';
import { runsOfInstructions } from './earlier-runs.js';
import type { SuiteOutline } from './suite.js';

type Rated = CheckVerdict & { present: Tally };

export interface LatestResult<V = Rated> {
  check: Check;
  run: Run;
  result: V;
}

/**
 * For each agent and check, the newest result that still speaks of it: its instructions, rule, prompts and matcher are
 * today's. They may come from several runs, since a run can leave checks out or stop before it reaches them.
 */
export function latestResults<V extends Rated = Rated>(
  reportsFolder: string,
  suite: SuiteOutline,
  modes: TrialMode<Design, Verdict, { results: V[] }>[],
): LatestResult<V>[] {
  const modeOf = ({ design }: Plan): (typeof modes)[number] | undefined =>
    modes.find(({ name }) => name === design.kind);
  const latest = new Map<string, LatestResult<V>>();
  for (const run of runsOfInstructions(reportsFolder, suite.instructions, (plan) => modeOf(plan) !== undefined)) {
    for (const result of summarize(modeOf(run.plan)!, run).results) {
      const key = JSON.stringify([result.agent, result.check]);
      const entry = suite.cases.find(({ id }) => id === subjectOf(result));
      const check = entry?.checks.find(({ id }) => id === result.check);
      if (!entry || !check || latest.has(key) || !isAsStored(run.plan, entry, check, suite)) continue;
      const wasTried = result.present.assigned > result.present.outages;
      if (wasTried || isUndelivered(run.plan, result)) latest.set(key, { check, run, result });
    }
  }
  return [...latest.values()];
}

export function isUndelivered(plan: Plan, verdict: CheckVerdict): boolean {
  return whyUndelivered(plan, verdict) !== undefined;
}

/** A rule in an imported document can change while the instruction files do not. */
function isAsStored(plan: Plan, entry: Case, check: Check, { rules }: SuiteOutline): boolean {
  const stored = plan.cases.find(({ id }) => id === entry.id)!;
  const storedRule = plan.rules[check.id];
  return (
    startOf(stored) === startOf(entry) &&
    stored.checks.some((other) => meaningOf(other) === meaningOf(check)) &&
    (!storedRule || storedRule.text === rules[check.id]?.text)
  );
}
