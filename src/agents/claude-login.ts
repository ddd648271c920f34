import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../package.js';
import { sha256 } from '../text/hash.js';
import { withScratch } from '../workspace/scratch.js';
import type { BorrowedToken } from './adapters/types.js';
import { parseJsonObject } from './json-lines.js';
import { startStandIn } from './stand-in/server.js';

/** Claude Code refreshes a token that has less than this left. */
const REFRESH_MARGIN_MS = 5 * 60_000;

/**
 * Lends trials the access token of the user's stored login. The refresh token is single-use, and Claude Code saves the
 * next one by renaming a file, so it never enters a workspace: the user's own Claude Code does the refresh, in place.
 */
export function claudeTokenLender(
  folder: string,
  isCustomFolder = false,
): ((program: string) => Promise<BorrowedToken | undefined>) | undefined {
  const file = join(folder, '.credentials.json');
  if (!existsSync(file) && process.platform !== 'darwin') return undefined;
  const keychainItem = `Claude Code-credentials${isCustomFolder ? `-${sha256(folder).slice(0, 8)}` : ''}`;
  let last: Promise<BorrowedToken | undefined> = Promise.resolve(undefined);
  const borrow = async (program: string): Promise<BorrowedToken | undefined> => {
    const stored = await readToken(file, keychainItem);
    if (!stored || stored.expiresAt > Date.now() + REFRESH_MARGIN_MS) return stored;
    await haveClaudeRefresh(program);
    return readToken(file, keychainItem);
  };
  // One at a time: two refreshes at once would spend the same token.
  return (program) => (last = last.then(() => borrow(program)));
}

async function readToken(file: string, keychainItem: string): Promise<BorrowedToken | undefined> {
  const text =
    (process.platform === 'darwin' && (await readKeychain(keychainItem))) ||
    (existsSync(file) ? readFileSync(file, 'utf8') : '');
  const stored = parseJsonObject<{ claudeAiOauth?: { accessToken: string; expiresAt?: number } }>(text);
  const login = stored?.claudeAiOauth;
  return login && { env: { CLAUDE_CODE_OAUTH_TOKEN: login.accessToken }, expiresAt: login.expiresAt ?? Infinity };
}

async function readKeychain(item: string): Promise<string> {
  const { execa } = await import('execa');
  return (await execa('security', ['find-generic-password', '-s', item, '-w'], { reject: false })).stdout;
}

/** One turn against the stand-in model, which costs nothing, with no tools, hooks or settings. */
async function haveClaudeRefresh(program: string): Promise<void> {
  const { execa } = await import('execa');
  const standIn = await startStandIn(() => ({ text: 'OK' }));
  const args = ['-p', '--tools', '', '--setting-sources', '', '--strict-mcp-config', '--no-session-persistence'];
  const env = {
    ANTHROPIC_BASE_URL: standIn.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  };
  try {
    await withScratch(packageRoot, (cwd) =>
      execa(program, args, { cwd, env, input: 'OK', timeout: 60_000, reject: false }),
    );
  } finally {
    await standIn.close();
  }
}
