import type { Outage } from './adapters/types.js';
import type { OutageCause } from './types.js';

/** Only a CLI's own error events are read this way, never a tool's output or the model's words. First match wins. */
const CAUSES: { cause: OutageCause; statuses?: number[]; words: RegExp }[] = [
  {
    cause: 'overflow',
    statuses: [413],
    words:
      /prompt is too long|ran out of room|context[ _](length|window)|ContextOverflow|input token count|input exceeds/i,
  },
  { cause: 'plan-limit', words: /usage limit|hit your (\w+ )?limit|daily quota|per ?day|premium requests|AI credits/i },
  {
    cause: 'auth',
    statuses: [402],
    words: /credit balance|requires billing|insufficient_quota|quota exceeded\. check/i,
  },
  {
    cause: 'rate-limit',
    statuses: [429],
    words: /rate.?limit|too many requests|resource\b.{0,12}exhausted|current quota/i,
  },
  {
    cause: 'auth',
    statuses: [401, 403, 404],
    words:
      /unauthori[sz]ed|authenticat|api.?key|not logged in|(log|sign) in again|ModelNotFound|model.{0,80}(not (found|supported)|does not exist)/i,
  },
];

export function outageFrom(message: string, status?: number | null): Outage {
  const code = status ?? Number(/(?:status|HTTP|API Error):? (\d{3})\b/.exec(message)?.[1]);
  const known =
    code >= 500 ? undefined : CAUSES.find(({ statuses, words }) => statuses?.includes(code) || words.test(message));
  const cause = known?.cause ?? 'provider';
  const detail = status && !message.includes(`${status}`) ? `${status}: ${message}` : message;
  const reset = cause === 'plan-limit' ? resetTimeIn(message) : NaN;
  return { kind: 'outage', cause, detail, ...(reset > 0 && { resetsAt: new Date(reset).toISOString() }) };
}

/** A provider's `resets_at`, or Codex's "Try again at 3:11 PM", which is local time with the day if that is not today. */
function resetTimeIn(message: string): number {
  const seconds = /resets_at\W+(\d{10})\b/.exec(message)?.[1];
  if (seconds) return Number(seconds) * 1000;
  const [, day = new Date().toDateString(), time] =
    /try again at (\w+ \d+\w*, \d+ )?(\d+:\d+ [AP]M)/i.exec(message) ?? [];
  return time ? Date.parse(`${day.replace(/(?<=\d)(st|nd|rd|th)/, '')} ${time}`) : NaN;
}
