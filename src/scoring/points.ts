import { sum } from 'simple-statistics';
import type { Rubric, Weights } from '../ledger/rubric.js';
import { REVIEW } from '../suite/rubric-schema.js';
import type { EvaluationEntry } from './evaluation-schema.js';
import type { Points } from './types.js';

/** Scores an experiment out of 100. Only human ratings count, and if one is missing there is no total. */
export function pointsOf(experiment: EvaluationEntry, weights: Weights, rubric: Rubric): Points {
  const all = Object.keys(weights);
  const notApplicable = all.filter((part) => !partApplies(part, experiment, rubric));
  const counted = all.filter((part) => weights[part]! > 0 && !notApplicable.includes(part));
  const scale = 100 / sum(counted.map((part) => weights[part]!));
  const parts = counted.map((part): [string, number | null] => {
    const share = shareOf(part, experiment, rubric);
    return [part, share === null ? null : rounded(share * weights[part]! * scale)];
  });
  const missing = parts.filter(([, points]) => points === null).map(([part]) => part);
  // Parts that were each rounded up can pass 100 by a hundredth or two.
  const total =
    missing.length > 0 || parts.length === 0 ? null : Math.min(100, rounded(sum(parts.map(([, points]) => points!))));
  return { parts: Object.fromEntries(parts), total, missing, notApplicable };
}

/** Returns the month's fee shared among its runs, plus extra usage, or null if the file does not tell. */
export function costOf({ quantitative }: EvaluationEntry): number | null {
  const { monthly_fee_usd: fee, estimated_sessions_per_month: runs, extra_usage_usd: extra } = quantitative?.cost ?? {};
  if (fee) return runs ? rounded(fee / runs + (extra ?? 0), 4) : null;
  return extra ?? fee ?? null;
}

export function partApplies(part: string, { qualitative, review }: EvaluationEntry, { settings }: Rubric): boolean {
  return !settings.not_applicable.includes(part) && (part === REVIEW ? review : qualitative?.[part])?.applies !== false;
}

/** Halves go up, also where binary fractions fall just short of them, as 1.005 does. */
export function rounded(value: number, places = 2): number {
  return Math.round(Number((value * 10 ** places).toPrecision(12))) / 10 ** places + 0;
}

/** Returns a share from 0 to 1. */
function shareOf(
  part: string,
  { quantitative, qualitative, review }: EvaluationEntry,
  { settings }: Rubric,
): number | null {
  if (part === 'tests') {
    const suites = Object.values(quantitative?.common_tests ?? {}).filter((suite) => suite !== null);
    const total = sum(suites.map((suite) => suite.total));
    return total === 0 ? 0 : sum(suites.map((suite) => suite.passed)) / total;
  }
  if (part === 'time') {
    const { full_minutes: full, zero_minutes: zero } = settings.time;
    const minutes = quantitative?.development_minutes ?? null;
    return minutes === null ? null : Math.max(0, Math.min(1, (zero - minutes) / (zero - full)));
  }
  const [value, best] = part === REVIEW ? [review?.score, 10] : [qualitative?.[part]?.human, 5];
  return typeof value === 'number' ? value / best : null;
}
