import { UserError } from '../../errors.js';
import type { Baseline } from '../../ledger/baseline.js';
import type { Plan, Run } from '../../ledger/types.js';
import { changesBetween, keyOf } from '../../report/trend/changes.js';
import { measurementsOf } from '../../report/trials/measure.js';
import { isRealDrop, onSameJobs } from '../../stats/drop.js';
import { listed } from '../../text/clip.js';
import type { CheckDesign, GateVerdict } from './design.js';

/** A baseline with nothing to compare would pass every build. */
export function refuseUnrelated(baseline: Baseline, plan: Pick<Plan, 'agents' | 'cases' | 'derivedFrom'>): void {
  if (baseline.run === plan.derivedFrom) {
    throw new UserError(`Run ${baseline.run} cannot be its own baseline.`, 'Give --baseline an earlier run.');
  }
  const ids = new Set(plan.cases.flatMap(({ checks }) => checks.map(({ id }) => id)));
  const subjects = baseline.checks.map(({ subject }) => subject);
  const shared = subjects.some(
    ({ agent, simulated, id }) =>
      ids.has(id) && plan.agents.some((now) => now.key === agent && now.simulated === simulated),
  );
  if (shared) return;
  throw new UserError(
    `Run ${baseline.run} has no check and agent in common with this one: it measured ${listed(subjects.map(({ id, agent }) => `${id} on ${agent}`))}.`,
    'Give --baseline a run of the same checks and agent.',
  );
}

export function refuseIdleGate(minCompliance: number): void {
  if (minCompliance > 0) return;
  throw new UserError(
    'With --min-compliance 0 the gate runs no trials, so there is nothing to compare with the baseline.',
    'Run "agents-bench compliance", and then "agents-bench check latest --min-compliance 0 --baseline RUN".',
  );
}

/** Fails each check that has dropped since the plan's baseline, unless its own `min_compliance` exempts it. */
export function againstBaseline(verdicts: GateVerdict[], run: Run<CheckDesign>): GateVerdict[] {
  const { baseline, cases } = run.plan;
  if (!baseline) return verdicts;
  const exempt = new Set(
    cases.flatMap(({ checks }) => checks.filter((check) => check.minCompliance === 0).map(({ id }) => id)),
  );
  const earlier = new Map(baseline.checks.map((check) => [keyOf(check.subject), check]));
  const compared = measurementsOf(run).filter(({ subject }) => earlier.has(keyOf(subject)) && !exempt.has(subject.id));
  const later = new Map(compared.map((now) => [`${now.subject.agent}\0${now.subject.id}`, now]));

  return verdicts.map((verdict) => {
    const now = later.get(`${verdict.agent}\0${verdict.check}`);
    if (!now) return verdict;
    const { tally, conditions } = earlier.get(keyOf(now.subject))!;
    const fixed = conditions.fixed && now.conditions.fixed;
    const dropped = isRealDrop(...onSameJobs(tally, now.point.tally), { comparisons: compared.length, fixed });
    const changes = dropped ? changesBetween({ conditions, instructions: baseline.instructions }, now) : [];
    return {
      ...verdict,
      gate: dropped ? 'fail' : verdict.gate,
      baseline: { run: baseline.run, tally, dropped, changes },
    };
  });
}
