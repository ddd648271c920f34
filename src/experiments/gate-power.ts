import { UserError } from '../errors.js';
import { gateMargins } from '../stats/gate.js';
import type { Design } from './design.js';
import { playOut } from './play-out.js';
import { studiesOf } from './studies.js';
import type { Experiment, Observation, Study, Verdict } from './types.js';

/** Throws where even an agent that never fails could not pass the design's gate within its caps and `maxCalls`. */
export function refuseHopelessGate(experiment: Experiment, maxCalls?: number): void {
  const { design } = experiment;
  if (describeGate(design) === undefined) return;
  const { calls, unpassed } = flawlessRun(experiment);
  if (unpassed) {
    const [flag, limit] = design.runs === undefined ? ['--max-runs', design.maxRuns] : ['--runs', design.runs];
    const enough = firstEnough(experiment, limit);
    throw new UserError(
      `With ${flag} ${limit} the gate could never pass "${unpassed}", even if every trial passed.`,
      enough ? `Use ${flag} ${enough} or more, or leave ${flag} out.` : `Leave ${flag} out, or loosen the gate.`,
    );
  }
  if (maxCalls !== undefined && maxCalls < calls) {
    throw new UserError(
      `With --max-calls ${maxCalls} the gate could never pass: it takes ${calls} calls even if every trial passes.`,
      `Use --max-calls ${calls} or more (twice that leaves room for failures), or pick fewer cases with --case.`,
    );
  }
}

/** One line on what the design's gate can and cannot tell apart. Undefined where it has none. */
export function describeGate(design: Design): string | undefined {
  const percent = (rate: number): string => `${points(rate)}%`;
  if (design.kind === 'decay' && design.maxDrop !== undefined) {
    const { lower, upper } = gateMargins(design.maxDrop);
    return `The gate tells a drop of ${points(lower)} points (passes) from one of ${points(upper)} (fails), each 95% of the time; between them it may go either way.`;
  }
  if ((design.kind !== 'check' && design.kind !== 'compliance') || design.minCompliance === undefined) return undefined;
  if (design.minCompliance === 0) return 'The gate at 0% holds only the checks that set their own min_compliance.';
  const { lower, upper } = gateMargins(design.minCompliance);
  return `The gate at ${percent(design.minCompliance)} tells a suite at ${percent(upper)} (passes) from a check at ${percent(lower)} (fails), each 95% of the time; between them it may go either way.`;
}

function points(rate: number): number {
  return Number((rate * 100).toFixed(2));
}

/** The calls that it takes to pass when every check passes with the file and fails without, and a check that cannot. */
function flawlessRun(experiment: Experiment): { calls: number; unpassed?: string } {
  let calls = 0;
  for (const study of studiesOf(experiment)) {
    const checks = experiment.cases.find(({ id }) => id === study.subject)?.checks ?? [];
    const all = (outcome: 'passed' | 'failed'): Observation =>
      Object.fromEntries(checks.map(({ id }) => [id, outcome]));
    const missing = experiment.undelivered[study.agent];
    const unpassedIn = (verdicts: ReturnType<Study<Verdict>['conclude']>): string | undefined =>
      verdicts.flatMap((verdict) =>
        'gate' in verdict && verdict.gate !== 'pass' && !missing?.includes(verdict.check) ? [verdict.check] : [],
      )[0];
    const played = playOut(study, ({ arm }) => all(arm === 'hidden' ? 'failed' : 'passed'), {
      until: (history) => unpassedIn(study.conclude(history)) === undefined,
    });
    const unpassed = unpassedIn(study.conclude(played.history));
    if (unpassed) return { calls, unpassed };
    const isJudged = checks.some(
      ({ minCompliance, matcher }) => minCompliance !== 0 && typeof matcher === 'object' && 'judge' in matcher,
    );
    calls += played.trials.length * (isJudged ? 2 : 1);
  }
  return { calls };
}

function firstEnough(experiment: Experiment, tooFew: number): number | undefined {
  const { design } = experiment;
  const passes = (limit: number): boolean =>
    !flawlessRun({ ...experiment, design: { ...design, [design.runs === undefined ? 'maxRuns' : 'runs']: limit } })
      .unpassed;
  let [low, high] = [tooFew, 300];
  if (!passes(high)) return undefined;
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle;
  }
  return high;
}
