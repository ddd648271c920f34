import { constants } from 'node:fs';
import { mkdir, open, readdir, realpath, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { readConversation, unreadableConversation } from '../conversations/reader.js';
import type { Conversation, ConversationFormat } from '../conversations/types.js';
import { isWithin } from '../workspace/paths.js';
import type { HomeFiles } from './adapters/types.js';

const LARGEST_FILE = 256 * 1024 * 1024;

/**
 * Reads a regular file that a trial's process left in the folder. A pipe, or a link that leads out, counts as no file.
 */
export async function readUntrustedFile(folder: string, path: string): Promise<string | undefined> {
  try {
    const real = await realpath(join(folder, path));
    if (!isWithin(real, await realpath(folder))) return undefined;
    const file = await open(real, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const stats = await file.stat();
      return stats.isFile() && stats.size <= LARGEST_FILE ? await file.readFile('utf8') : undefined;
    } finally {
      await file.close();
    }
  } catch {
    return undefined;
  }
}

/** Returns the files sorted by their path from HOME. One that cannot be read has no text. */
export async function findHomeFiles(home: string, wanted: HomeFiles): Promise<{ path: string; text?: string }[]> {
  const entries = await readdir(join(home, wanted.folder), { recursive: true, withFileTypes: true }).catch(() => []);
  const paths = entries
    .filter((entry) => entry.isFile() && wanted.name.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name).slice(home.length + 1))
    .sort();
  return Promise.all(paths.map(async (path) => ({ path, text: await readUntrustedFile(home, path) })));
}

/** Reads the conversations that a CLI stored in HOME as JSON lines. */
export async function readConversations(
  home: string,
  wanted: HomeFiles,
  format: ConversationFormat,
): Promise<Conversation[]> {
  return (await findHomeFiles(home, wanted)).map(({ text }) =>
    text === undefined ? unreadableConversation('a file is too large') : readConversation(format, text),
  );
}

export async function writeHomeFiles(home: string, files: Record<string, string>): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(home, path)), { recursive: true });
    await rm(join(home, path), { force: true });
    await writeFile(join(home, path), text, { flag: 'wx', mode: 0o600 });
  }
}
