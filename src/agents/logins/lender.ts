import { closeSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { tryLockFile } from '../../file-lock.js';
import { packageRoot } from '../../package.js';
import { withScratch } from '../../workspace/scratch.js';

/** One call gets this much of the user's login. It never holds a refresh token. */
export interface AccessToken {
  value: string;
  /** The time is in milliseconds since 1970. */
  expiresAt: number;
  env?: Record<string, string>;
  /** These files are written before the call, each at its path from the trial's HOME. */
  files?: Record<string, string>;
}

/** The user's own agent CLI keeps this login. */
export interface StoredLogin {
  read(): Promise<AccessToken | undefined>;
  /** Runs the user's own CLI in this empty folder, so that it renews the login in place. It calls no model. */
  refresh(cwd: string): Promise<void>;
  /** The CLI renews a token that has less than this left. */
  refreshMarginMs: number;
}

export type Lender = () => Promise<AccessToken | undefined>;

const LOCK_POLL_MS = 100;

/** A refresh runs detached, because Ctrl-C must not end it between spending the old token and saving the new one. */
export const REFRESH_OPTIONS = { detached: true, cleanup: false, timeout: 120_000, reject: false } as const;

/**
 * Lends access tokens to calls, one call at a time. A refresh token works only once, so two refreshes at once would
 * log the user out, and so would a refresh inside a trial, whose files are thrown away.
 */
export function lenderOf(login: StoredLogin): Lender {
  const isFresh = (token: AccessToken | undefined): boolean =>
    !token || token.expiresAt > Date.now() + login.refreshMarginMs;
  const borrow: Lender = async () => {
    const stored = await login.read();
    if (isFresh(stored)) return stored;
    await whileLocked(async () => {
      if (!isFresh(await login.read())) await withScratch(packageRoot, (cwd) => login.refresh(cwd));
    });
    return login.read();
  };
  const oneAtATime = pLimit(1);
  return () => oneAtATime(borrow);
}

/** Another run of this user's may be refreshing the same login. It may have another TMPDIR, so the lock is in HOME. */
async function whileLocked(work: () => Promise<void>): Promise<void> {
  const folder = join(homedir(), '.cache/agents-bench');
  mkdirSync(folder, { recursive: true });
  let lock: number | undefined;
  while ((lock = tryLockFile(join(folder, 'login.lock'))) === undefined) await sleep(LOCK_POLL_MS);
  try {
    await work();
  } finally {
    closeSync(lock);
  }
}
