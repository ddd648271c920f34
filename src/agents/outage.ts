import type { OutageCause } from '../evidence/transcript.js';
import type { Outage } from './adapters/types.js';

/** A `command` agent reports an outage with one of these exit codes. */
export const TRANSIENT_OUTAGE = 75;
export const FATAL_OUTAGE = 77;

/** These patterns are tried only on a CLI's own error events, never on a tool's output or the model's words. */
const WORDINGS = {
  overflow:
    /prompt is too long|ran out of room|context[ _](length|window|size)|ContextOverflow|input token count|input exceeds/i,
  planLimit: /usage limit|hit your (\w+ )?limit|daily quota|per ?day|premium requests|AI credits/i,
  noCredit: /credit balance|requires billing|insufficient_quota|quota exceeded\. check/i,
  rateLimit: /rate.?limit|too many requests|resource\b.{0,12}exhausted|current quota|tokens? (per|a) min/i,
  login: /unauthori[sz]ed|authenticat|api.?key|not logged in|(log|sign) in again/i,
  model: /ModelNotFound|model.{0,80}(not (found|supported)|does not exist)|does not support tools/i,
};

/** The HTTP status decides where it can. The wording counts only if causes share a status, or if there is none. */
function causeOf(message: string, status: number): OutageCause {
  const says = (kind: keyof typeof WORDINGS): boolean => WORDINGS[kind].test(message);
  if (status >= 500) return 'provider';
  if (status === 413) return 'overflow';
  if (says('planLimit')) return 'plan-limit';
  if (says('noCredit') || [401, 402, 403].includes(status)) return 'auth';
  if (status === 404) return 'config';
  if (status === 429 || says('rateLimit')) return 'rate-limit';
  if (says('overflow')) return 'overflow';
  if (says('model')) return 'config';
  return says('login') ? 'auth' : 'provider';
}

export function outageFrom(message: string, status?: number | null): Outage {
  const code = status ?? Number(/(?:(?:status|HTTP|API Error):? |"code\\*": ?)(\d{3})\b/.exec(message)?.[1]);
  const cause = causeOf(message, code);
  const detail = status && !message.includes(`${status}`) ? `${status}: ${message}` : message;
  const reset = cause === 'plan-limit' ? resetTimeIn(message) : NaN;
  return { kind: 'outage', cause, detail, ...(reset > 0 && { resetsAt: new Date(reset).toISOString() }) };
}

/** Reads a provider's `resets_at`, or Codex's "Try again at 3:11 PM", which is local time and may include a date. */
function resetTimeIn(message: string): number {
  const seconds = /resets_at\W+(\d{10})\b/.exec(message)?.[1];
  if (seconds) return Number(seconds) * 1000;
  const [, day = new Date().toDateString(), time] =
    /try again at (\w+ \d+\w*, \d+ )?(\d+:\d+ [AP]M)/i.exec(message) ?? [];
  return time ? Date.parse(`${day.replace(/(?<=\d)(st|nd|rd|th)/, '')} ${time}`) : NaN;
}
