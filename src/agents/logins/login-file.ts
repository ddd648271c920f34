import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseJsonObject } from '../../text/json-lines.js';

const REWRITE_MS = 200;

/**
 * Returns undefined if there is no such file. Some CLIs rewrite theirs in place, so a half-written one is read again.
 */
export async function readLoginFile<Login>(file: string): Promise<Login | undefined> {
  const read = (): Promise<string | undefined> => readFile(file, 'utf8').catch(() => undefined);
  const text = await read();
  if (text === undefined) return undefined;
  return parseJsonObject<Login>(text) ?? parseJsonObject<Login>((await sleep(REWRITE_MS).then(read)) ?? '');
}
