import type { Outage } from './adapters/types.js';
import type { OutageCause } from './types.js';

/** First match wins. Only a CLI's own error events are read this way, never a tool's output or the model's words. */
const CAUSES: [OutageCause, RegExp][] = [
  [
    'overflow',
    /prompt is too long|ran out of room|context[ _](length|window)|ContextOverflow|input token count|exceeds the (maximum|limit)|too large|\b413\b/i,
  ],
  ['plan-limit', /usage limit|hit your (\w+ )?limit|daily quota|per ?day|premium requests|AI credits/i],
  [
    'auth',
    /credit balance|requires billing|insufficient_quota|quota exceeded\. check|exceeded your current quota|\b402\b/i,
  ],
  ['rate-limit', /\b429\b|rate.?limit|too many requests|RESOURCE_EXHAUSTED/i],
  [
    'auth',
    /\b(401|403|404)\b|unauthori[sz]ed|authenticat|api.?key|not logged in|\/login|(log|sign) in again|model.{0,80}(not (found|supported|available)|does not exist)|ModelNotFound/i,
  ],
];

export function outageFrom(message: string, status?: number | null): Outage {
  const cause = CAUSES.find(([, sign]) => sign.test(`${status ?? ''} ${message}`))?.[0] ?? 'provider';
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
