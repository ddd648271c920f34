import { constants, copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../errors.js';
import { parseJson } from './fields.js';
import { openCodeFormat } from './formats/opencode.js';
import { ConversationReader, unreadableConversation } from './reader.js';
import type { Conversation } from './types.js';

const ROWS_OF_SESSION = `
  select 'message' as "table", id, time_created, data, time_created as sent, id as message from message where session_id = $id
  union all
  select 'part', part.id, part.time_created, part.data, message.time_created, message.id
    from part join message on message.id = part.message_id where part.session_id = $id
  order by sent, message, "table", 2`;

/**
 * Reads the wanted conversations from a copy of OpenCode's database, because SQLite writes to a file as it opens it.
 */
export async function readOpenCodeDatabase(
  file: string,
  isWanted: (cwd: string, updatedAt: number) => boolean = () => true,
): Promise<Conversation[]> {
  const { default: sqlite } = await import('node-sqlite3-wasm');
  const folder = mkdtempSync(join(tmpdir(), 'agents-bench-db-'));
  let database: InstanceType<typeof sqlite.Database> | undefined;
  try {
    for (const suffix of ['', '-wal'].filter((suffix) => existsSync(file + suffix))) {
      copyFileSync(file + suffix, join(folder, `copy${suffix}`), constants.COPYFILE_FICLONE);
    }
    const opened = (database = new sqlite.Database(join(folder, 'copy'), { fileMustExist: true }));
    // This build of SQLite can read a write-ahead log only in this mode.
    opened.exec('pragma locking_mode = exclusive');
    const sessions = opened
      .all('select * from session')
      .filter(({ directory, time_updated }) => isWanted(String(directory), Number(time_updated)));
    return sessions.map((session) => {
      const reader = new ConversationReader(openCodeFormat);
      reader.read({ ...session, table: 'session' });
      for (const row of opened.all(ROWS_OF_SESSION, { $id: String(session.id) })) {
        reader.read({ ...row, data: parseJson(String(row.data)) });
      }
      return reader.finish();
    });
  } catch (error) {
    return [unreadableConversation(`the database cannot be read: ${messageOf(error)}`)];
  } finally {
    database?.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
