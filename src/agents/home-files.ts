import { constants } from 'node:fs';
import { lstat, mkdir, open, readdir, realpath, rm, writeFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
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
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(home.length + 1))
    .filter((path) => wanted.path.test(path.slice(wanted.folder.length + 1)))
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

/** An earlier turn may have left a link to a folder of the user's, so whatever is in the way is replaced. */
export async function writeHomeFiles(home: string, files: Record<string, string | Buffer>): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    const file = join(home, path);
    if (file === home || !isWithin(file, home)) throw new Error(`${path} is not a path in HOME.`);
    let folder = home;
    for (const name of relative(home, file).split(sep).slice(0, -1)) {
      folder = join(folder, name);
      if ((await lstat(folder).catch(() => undefined))?.isDirectory()) continue;
      await rm(folder, { force: true });
      await mkdir(folder);
    }
    await rm(file, { force: true, recursive: true });
    await writeFile(file, text, { flag: 'wx', mode: 0o600 });
  }
}
