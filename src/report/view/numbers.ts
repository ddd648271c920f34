import type { Tally } from '../../experiments/types.js';
import { judgedIn } from '../../stats/count.js';

export const missing = '–';

const bucketEdges = [50, 70, 90, 100];

/** Never rounds up onto a bucket's edge or down to zero, so that a figure cannot contradict its verdict. */
export function percent(share: number | null): string {
  if (share === null) return missing;
  const exact = Number((share * 100).toFixed(9));
  const rounded = Math.round(exact);
  if (exact < rounded && bucketEdges.includes(rounded)) return `${Math.floor(exact * 10) / 10}%`;
  return exact > 0 && rounded === 0 ? '<1%' : `${rounded}%`;
}

export function intervalText(interval: Tally['interval']): string {
  return interval ? `${Math.round(interval[0] * 100)}–${Math.round(interval[1] * 100)}%` : missing;
}

/** Formats a tally as `80% (8/10)`. */
export function rateText(tally: Tally): string {
  return tally.rate === null ? missing : `${percent(tally.rate)} (${tally.passed}/${judgedIn(tally)})`;
}

/** Returns the operational rate and its reason, or nothing where every trial was judged. */
export function unjudgedText(tally: Tally): string {
  const reasons = [
    tally.notExercised > 0 && `${tally.notExercised} had nothing to judge`,
    tally.outages > 0 && `${tally.outages} met an outage`,
  ].filter(Boolean);
  if (reasons.length === 0) return '';
  const rate = tally.rate === null ? '' : `${percent(tally.operationalRate)} `;
  return `${rate}of all ${count(tally.assigned, 'trial')}${rate ? ':' : ','} ${reasons.join(', ')}`;
}

/** Formats a difference of two rates as `+35 points`. */
export function points(difference: number): string {
  const whole = Math.round(difference * 100);
  return `${whole > 0 ? '+' : ''}${count(whole, 'point')}`;
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(amount)} ${Math.abs(amount) === 1 ? noun : plural}`;
}

export function grouped(amount: number): string {
  return Math.round(amount).toLocaleString('en-US');
}

/** Formats an amount as `950`, `1.5k` or `2M`. */
export function compact(amount: number | null): string {
  if (amount === null) return missing;
  if (amount < 1000) return String(Math.round(amount));
  const [size, unit] = amount < 999_950 ? [1e3, 'k'] : [1e6, 'M'];
  return `${Number((amount / size).toFixed(1))}${unit}`;
}

export function dollars(amount: number | null): string {
  if (amount === null) return missing;
  return amount > 0 && amount < 0.005 ? '<$0.01' : `$${amount.toFixed(2)}`;
}

export function duration(seconds: number | null): string {
  if (seconds === null) return missing;
  if (seconds < 9.95) return `${Number(seconds.toFixed(1))}s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole}s`;
  if (whole < 3600) return `${Math.floor(whole / 60)}m ${whole % 60}s`;
  return `${Math.floor(whole / 3600)}h ${Math.floor((whole % 3600) / 60)}m`;
}

/** Formats a time as `2026-03-01 09:30 UTC`, which is the same on every machine. */
export function moment(iso: string): string {
  return `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;
}
