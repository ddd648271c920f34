import { readdirSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isDatabase, readConversationFile } from '../../conversations/file.js';
import { UserError } from '../../errors.js';
import type { RepoLayout } from '../repo-layout.js';
import type { UnreadableFile } from '../types.js';
import { groupByFamily, type Identity } from './lineage.js';

export interface FoundConversations {
  /** Each group has the files of one conversation, with its copies and subagents. A database stands alone. */
  groups: string[][];
  unreadable: UnreadableFile[];
  /** These folders were searched. */
  places: string[];
}

interface Store {
  folder: string;
  holds: RegExp;
}

const JSON_LINES = /\.jsonl(\.\w+)?$/;
const MAY_BE_CONVERSATION = /\.(jsonl|gz|zst|db)$|\/session-[^/]*\.json$/;

/** Lists the folders in which the five CLIs keep their conversations. */
function storesOf(env: NodeJS.ProcessEnv): Store[] {
  const inHome = (variable: string, usual: string, folder: string): string =>
    resolve(env[variable] || join(homedir(), usual), folder);
  return [
    { folder: inHome('CLAUDE_CONFIG_DIR', '.claude', 'projects'), holds: JSON_LINES },
    { folder: inHome('CODEX_HOME', '.codex', 'sessions'), holds: JSON_LINES },
    { folder: inHome('CODEX_HOME', '.codex', 'archived_sessions'), holds: JSON_LINES },
    { folder: inHome('GEMINI_CLI_HOME', '', '.gemini/tmp'), holds: /\/chats\/.*\.jsonl?(\.\w+)?$/ },
    { folder: inHome('COPILOT_HOME', '.copilot', 'session-state'), holds: JSON_LINES },
    { folder: inHome('XDG_DATA_HOME', '.local/share', 'opencode'), holds: /\/opencode[\w-]*\.db$/ },
  ];
}

/**
 * This repo's conversations in the CLIs' own folders or, with `path`, all conversations there. With `id`, it finds only
 * the groups that may hold that one.
 */
export async function findConversations(
  layout: RepoLayout,
  { path, id: wanted, since = -Infinity, signal }: { path?: string; id?: string; since?: number; signal?: AbortSignal },
): Promise<FoundConversations> {
  if (path !== undefined && !statSync(path, { throwIfNoEntry: false }))
    throw new UserError(`There is no file or folder "${path}".`, 'Give --conversations a path that exists.');
  const stores = path === undefined ? storesOf(process.env) : [{ folder: resolve(path), holds: /./ }];
  const unreadable: UnreadableFile[] = [];
  const found: (Identity & { file: string; size: number; isOwn: boolean })[] = [];

  for (const { folder, holds } of stores) {
    for (const { file, stats } of filesIn(folder, unreadable).filter(({ file }) => holds.test(file))) {
      // SQLite writes to a log beside the database, whose own time may be old.
      if (stats.size === 0 || (stats.mtimeMs < since && !file.endsWith('.db'))) continue;
      // Files are read without a pause, so Ctrl-C would otherwise not be noticed.
      await setImmediate(undefined, { signal });
      const head = withParentFolder(await readConversationFile(file, { headOnly: true }), file);
      const { agent, id, subagent, problem } = head;
      if (!agent && isDatabase(file)) found.push({ file, size: stats.size, isOwn: true });
      else if (agent && (id !== undefined || problem)) {
        const isOwn = path !== undefined || layout.owns(head);
        if (isOwn || (head.cwd ?? head.folderHash)) found.push({ agent, id, subagent, file, size: stats.size, isOwn });
        else unreadable.push({ file, reason: problem ?? 'it does not say in which folder it ran' });
      } else if (!agent && (path === undefined || file === folder || MAY_BE_CONVERSATION.test(file))) {
        unreadable.push({ file, reason: problem ?? 'it is no conversation of an agent that agents-bench knows' });
      }
    }
  }
  // Of several copies, the largest holds the most. The largest groups also start first, so that no thread ends up alone.
  found.sort((a, b) => b.size - a.size || a.file.localeCompare(b.file));
  const groups = groupByFamily(found)
    // A subagent belongs to its conversation, in whichever folder it began.
    .map((family) =>
      family.some(({ isOwn, subagent }) => isOwn && !subagent) ? family : family.filter(({ isOwn }) => isOwn),
    )
    .filter((family) => family.some(({ id, subagent }) => !wanted || !id || (subagent?.parent ?? id) === wanted))
    .map((family) => family.map(({ file }) => file));
  return { groups, unreadable, places: stores.map(({ folder }) => folder) };
}

/** Gemini CLI keeps a subagent's file in a folder that is named after its parent. */
export function withParentFolder<Head extends { subagent?: { id: string; parent?: string } }>(
  head: Head,
  file: string,
): Head {
  const { subagent } = head;
  return subagent ? { ...head, subagent: { ...subagent, parent: subagent.parent ?? basename(dirname(file)) } } : head;
}

/** Links are followed, each folder once. */
function filesIn(top: string, unreadable: UnreadableFile[]): { file: string; stats: Stats }[] {
  const files = [];
  const seen = new Set<string>();
  const queue = [top];
  for (const file of queue) {
    try {
      const stats = statSync(file, { throwIfNoEntry: false });
      if (stats?.isFile()) files.push({ file, stats });
      if (!stats?.isDirectory() || seen.has(`${stats.dev}/${stats.ino}`)) continue;
      seen.add(`${stats.dev}/${stats.ino}`);
      for (const name of readdirSync(file)) if (name !== '.git') queue.push(join(file, name));
    } catch (error) {
      unreadable.push({ file, reason: `it cannot be opened (${(error as NodeJS.ErrnoException).code})` });
    }
  }
  return files;
}
