import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BorrowedToken } from './adapters/types.js';
import { parseJsonLines } from './json-lines.js';
import { startStandIn } from './stand-in/server.js';

/** Claude Code refreshes a token that has less than this left. */
const REFRESH_MARGIN_MS = 5 * 60_000;

/**
 * Lends trials the access token of the user's stored login. The refresh token is single-use, and Claude Code saves the
 * next one by renaming a file, so it never enters a workspace: the user's own Claude Code does the refresh, in place.
 */
export function claudeTokenLender(
  folder: string,
): ((program: string) => Promise<BorrowedToken | undefined>) | undefined {
  const file = join(folder, '.credentials.json');
  if (!existsSync(file) && process.platform !== 'darwin') return undefined;
  let lent: Promise<BorrowedToken | undefined> = Promise.resolve(undefined);
  const renew = async (program: string): Promise<BorrowedToken | undefined> => {
    const stored = await readToken(file);
    if (!stored || isFresh(stored)) return stored;
    await haveClaudeRefresh(program);
    return readToken(file);
  };
  // One at a time: two refreshes at once would spend the same token.
  return (program) => (lent = lent.then((token) => (token && isFresh(token) ? token : renew(program))));
}

function isFresh({ expiresAt }: BorrowedToken): boolean {
  return expiresAt > Date.now() + REFRESH_MARGIN_MS;
}

async function readToken(file: string): Promise<BorrowedToken | undefined> {
  const text =
    (process.platform === 'darwin' && (await readKeychain())) || (existsSync(file) ? readFileSync(file, 'utf8') : '');
  const [stored] = parseJsonLines<{ claudeAiOauth?: { accessToken: string; expiresAt?: number } }>(
    text.replaceAll('\n', ' '),
  );
  const login = stored?.claudeAiOauth;
  return login && { env: { CLAUDE_CODE_OAUTH_TOKEN: login.accessToken }, expiresAt: login.expiresAt ?? Infinity };
}

async function readKeychain(): Promise<string> {
  const { execa } = await import('execa');
  return (await execa('security', ['find-generic-password', '-s', 'Claude Code-credentials', '-w'], { reject: false }))
    .stdout;
}

/** One turn against the stand-in model, which costs nothing, with no tools, hooks or settings. */
async function haveClaudeRefresh(program: string): Promise<void> {
  const { execa } = await import('execa');
  const standIn = await startStandIn(() => ({ text: 'OK' }));
  const cwd = mkdtempSync(join(tmpdir(), 'agents-bench-'));
  const args = ['-p', '--tools', '', '--setting-sources', '', '--strict-mcp-config', '--no-session-persistence'];
  const env = {
    ANTHROPIC_BASE_URL: standIn.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  };
  try {
    await execa(program, args, { cwd, env, input: 'OK', timeout: 60_000, reject: false });
  } finally {
    await standIn.close();
    rmSync(cwd, { recursive: true, force: true });
  }
}
