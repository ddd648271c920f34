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
  return {
    kind: 'outage',
    cause,
    detail: status && !message.includes(`${status}`) ? `${status}: ${message}` : message,
  };
}
