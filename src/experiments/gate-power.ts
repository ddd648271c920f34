import { UserError } from '../errors.js';
import { turnCountsOf } from '../suite/turns.js';
import { playOut } from './play-out.js';
import type { Experiment, Method, Observation, Verdict } from './types.js';

/** Throws where even an agent that never fails could not pass the design's gate within its caps and `maxCalls`. */
export function refuseHopelessGate(method: Method, experiment: Experiment, maxCalls?: number): void {
  const { design } = experiment;
  if (method.describeGate?.(design) === undefined) return;
  const { calls, unpassed } = flawlessRun(method, experiment);
  if (unpassed) {
    const [flag, limit] = design.runs === undefined ? ['--max-runs', design.maxRuns] : ['--runs', design.runs];
    const enough = firstEnough(method, experiment, limit);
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

/** Counts the calls that a flawless agent needs to pass the gate, and names a check that cannot pass even then. */
function flawlessRun(method: Method, experiment: Experiment): { calls: number; unpassed?: string } {
  let calls = 0;
  for (const study of method.studies(experiment)) {
    const entry = experiment.cases.find(({ id }) => id === study.subject);
    const checks = entry?.checks ?? [];
    const all = (outcome: 'passed' | 'failed'): Observation =>
      Object.fromEntries(checks.map(({ id }) => [id, outcome]));
    const missing = experiment.undelivered[study.agent];
    const unpassedIn = (verdicts: Verdict[]): string | undefined =>
      verdicts.find(({ gate = 'pass', check = '' }) => gate !== 'pass' && !missing?.includes(check))?.check;
    const played = playOut(study, ({ arm }) => all(arm === 'hidden' ? 'failed' : 'passed'), {
      until: (history) => unpassedIn(study.conclude(history)) === undefined,
    });
    const unpassed = unpassedIn(study.conclude(played.history));
    if (unpassed) return { calls, unpassed };
    const isJudged = checks.some(
      ({ minCompliance, matcher }) => minCompliance !== 0 && typeof matcher === 'object' && 'judge' in matcher,
    );
    calls += played.trials.length * (Math.min(...turnCountsOf(entry)) + (isJudged ? 1 : 0));
  }
  return { calls };
}

function firstEnough(method: Method, experiment: Experiment, tooFew: number): number | undefined {
  const { design } = experiment;
  const passes = (limit: number): boolean =>
    !flawlessRun(method, {
      ...experiment,
      design: { ...design, [design.runs === undefined ? 'maxRuns' : 'runs']: limit },
    }).unpassed;
  let [low, high] = [tooFew, 300];
  if (!passes(high)) return undefined;
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle;
  }
  return high;
}
