import { whyUndelivered } from '../../ledger/delivery.js';
import type { Plan, Run } from '../../ledger/types.js';
import { summarize } from '../../report/summary.js';
import type { SummaryOf } from '../../report/types.js';
import { meaningOf } from '../../suite/meaning.js';
import type { Case, Check } from '../../suite/types.js';
import { runsOfInstructions, startOf } from './earlier-runs.js';
import type { SuiteOutline } from './suite.js';

type Kind = 'compliance' | 'check';

export interface LatestResult {
  /** As it is in today's suite. */
  check: Check;
  run: Run;
  result: SummaryOf<Kind>['results'][number];
}

/**
 * For each agent and check, the newest result that still speaks of it: its instructions, rule, prompts and matcher are
 * today's. They may come from several runs, since a run can leave checks out or stop before it reaches them.
 */
export function latestResults(reportsFolder: string, suite: SuiteOutline, kinds: Kind[]): LatestResult[] {
  const isWanted = ({ design }: Plan): boolean => kinds.some((kind) => kind === design.kind);
  const latest = new Map<string, LatestResult>();
  for (const run of runsOfInstructions(reportsFolder, suite.instructions, isWanted)) {
    for (const result of (summarize(run) as SummaryOf<Kind>).results) {
      const key = JSON.stringify([result.agent, result.check]);
      const entry = suite.cases.find(({ id }) => id === result.case);
      const check = entry?.checks.find(({ id }) => id === result.check);
      if (!entry || !check || latest.has(key) || !isAsStored(run.plan, entry, check, suite)) continue;
      const wasTried = result.present.assigned > result.present.outages;
      if (wasTried || isUndelivered(run.plan, result)) latest.set(key, { check, run, result });
    }
  }
  return [...latest.values()];
}

export function isUndelivered(plan: Plan, { agent, check }: { agent: string; check: string }): boolean {
  return whyUndelivered(plan, agent, check) !== undefined;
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
