import { join } from 'node:path';
import { escapeRegExp } from '../text/escape.js';
import type { Workspace } from '../workspace/types.js';
import type { Adapter } from './adapters/types.js';
import { dumpDatabase, restoreDatabase } from './database-dump.js';
import { findHomeFiles } from './home-files.js';
import type { Session } from './types.js';

/** The id comes from a file that the agent could have changed, and it goes into paths and arguments. */
const PLAIN_ID = /^\w[\w-]*$/;

export class NoConversation extends Error {
  constructor(key: string) {
    super(`${key} stored no conversation, so its next turn cannot be sent.`);
  }
}

/** Returns a copy of the workspace's conversation, which can be forked into another. */
export async function saveSession(adapter: Adapter, workspace: Workspace): Promise<Session | undefined> {
  const session = await readSession(adapter, workspace);
  const format = adapter.sessions;
  if (!session || !format || !('database' in format)) return session;
  const dump = await dumpDatabase(join(workspace.home.outside, format.database), format.leftOut);
  return { ...session, files: { [format.database]: dump } };
}

/** Returns what must be written to HOME, so that the CLI can go on with the session. */
export async function homeFilesOf({ sessions }: Adapter, { files }: Session): Promise<Record<string, string | Buffer>> {
  if (!sessions || !('database' in sessions)) return files;
  const dump = files[sessions.database];
  return dump === undefined ? {} : { [sessions.database]: await restoreDatabase(dump) };
}

/**
 * Reads the conversation that the first call in this workspace began or forked. The agent may have started others. A
 * database is left where it is, since the next turn needs only the id.
 */
export async function readSession(adapter: Adapter, workspace: Workspace): Promise<Session | undefined> {
  const home = workspace.home.outside;
  const [first] = (await adapter.readStored(home))
    .filter(({ subagent, events }) => !subagent && events.length > 0)
    .sort((a, b) => a.events[0]!.time - b.events[0]!.time);
  const id = first?.id;
  if (id === undefined || !PLAIN_ID.test(id)) return undefined;
  const session: Session = { id, files: {}, folders: foldersOf(workspace) };
  const format = adapter.sessions;
  if (!format || 'database' in format) return session;
  for (const { path, text } of await findHomeFiles(home, format.files(id))) {
    if (text !== undefined) session.files[path] = format.tidy?.(text, path) ?? text;
  }
  return Object.keys(session.files).length > 0 ? session : undefined;
}

/**
 * Returns the session as if it had taken place in this workspace. A CLI that finds itself in another folder sends the
 * instructions a second time, right beside the new prompt.
 */
export function relocated(session: Session, workspace: Workspace): Session {
  const folders = foldersOf(workspace);
  const moves = new Map((['temp', 'home', 'root'] as const).map((name) => [session.folders[name], folders[name]]));
  const longestFirst = [...moves.keys()].sort((a, b) => b.length - a.length);
  const names = longestFirst.map(escapeRegExp).join('|');
  // A path may follow an escaped line break, but it is never the middle of a longer path.
  const wholePath = new RegExp(`(?<!(?<!\\\\)[\\w.-])(?:${names})(?![\\w-]|\\.\\w)`, 'g');
  const moved = (text: string): string => text.replace(wholePath, (path) => moves.get(path)!);
  const files = Object.entries(session.files).map(([path, text]) => [path, moved(text)] as const);
  return { id: session.id, files: Object.fromEntries(files), folders };
}

function foldersOf({ root, home, temp }: Workspace): Session['folders'] {
  return { root, home: home.inside, temp: temp.inside };
}
