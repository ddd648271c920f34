import { UserError } from '../errors.js';

export const PASSWORD_VARIABLE = 'AGENTS_BENCH_QUEUE_PASSWORD';
const DEFAULT_PORT = 6379;

export interface QueueAddress {
  /** This is the URL without its password, and the only form that is ever printed. */
  shown: string;
  options: { host: string; port: number; db: number; username?: string; password?: string; tls?: object };
}

/** The error never repeats the URL, because a malformed one could hold a password anywhere. */
export function parseQueueAddress(typed: string): QueueAddress {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  const isRedis = url && /^rediss?:$/.test(url.protocol) && url.hostname && /^\/?\d*$/.test(url.pathname);
  if (!isRedis || url.search || url.hash || /%(?![\da-f]{2})/i.test(typed)) {
    throw new UserError(
      '--queue is not the address of a Redis.',
      `Write redis://HOST:PORT, or rediss:// for TLS. Put a password in ${PASSWORD_VARIABLE}, or percent-encoded in redis://:PASSWORD@HOST.`,
    );
  }
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const options = {
    host,
    port: Number(url.port || DEFAULT_PORT),
    db: Number(url.pathname.slice(1)),
    username: decodeURIComponent(url.username) || undefined,
    password: decodeURIComponent(url.password) || process.env[PASSWORD_VARIABLE] || undefined,
    tls:
      url.protocol === 'rediss:'
        ? { ...(/[a-z]$/i.test(host) && !host.includes(':') && { servername: host }) }
        : undefined,
  };
  // In redis://WORD@HOST, the word is often meant as the password.
  if (!options.password) url.username = '';
  url.password = '';
  return { shown: url.href, options };
}
