import { messageOf } from '../errors.js';
import { parseJson } from './fields.js';
import { openCodeFormat } from './formats/opencode.js';
import { ConversationReader, unreadableConversation } from './reader.js';
import { withDatabase } from './sqlite.js';
import type { Conversation } from './types.js';

const ROWS_OF_SESSION = `
  select 'message' as "table", id, time_created, data, time_created as sent, id as message from message where session_id = $id
  union all
  select 'part', part.id, part.time_created, part.data, message.time_created, message.id
    from part join message on message.id = part.message_id where part.session_id = $id
  order by sent, message, "table", 2`;

export function readOpenCodeDatabase(
  file: string,
  isWanted: (cwd: string, updatedAt: number) => boolean = () => true,
): Promise<Conversation[]> {
  return withDatabase(file, (database) =>
    database
      .all('select * from session')
      .filter(({ directory, time_updated }) => isWanted(String(directory), Number(time_updated)))
      .map((session) => {
        const reader = new ConversationReader(openCodeFormat);
        reader.read({ ...session, table: 'session' });
        for (const row of database.all(ROWS_OF_SESSION, { $id: String(session.id) })) {
          reader.read({ ...row, data: parseJson(String(row.data)) });
        }
        return reader.finish();
      }),
  ).catch((error: unknown) => [unreadableConversation(`the database cannot be read: ${messageOf(error)}`)]);
}
