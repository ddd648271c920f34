import { isDatabase, readConversationFile } from '../../conversations/file.js';
import { isStartOf } from '../../conversations/lines.js';
import { readOpenCodeDatabase } from '../../conversations/opencode-database.js';
import type { Conversation } from '../../conversations/types.js';
import type { UnreadableFile } from '../types.js';
import { familyOf } from './lineage.js';
import { withParentFolder } from './stores.js';

/** A conversation may have hundreds of subagents, whose files are no copies of each other. */
const MOST_COMPARED = 4;

/** Reads a group of files, the largest first. Of a database, it reads only the conversations that are wanted. */
export async function readGroup(
  files: readonly string[],
  isWanted: (cwd: string, updatedAt: number) => boolean,
): Promise<{ conversations: Conversation[]; unreadable: UnreadableFile[] }> {
  const conversations: Conversation[] = [];
  const unreadable: UnreadableFile[] = [];
  const idsByFamily = new Map<string | undefined, Set<string | undefined>>();
  const distinct: string[] = [];
  for (const file of files)
    if (!distinct.slice(-MOST_COMPARED).some((other) => isStartOf(file, other))) distinct.push(file);
  for (const file of distinct) {
    const read = isDatabase(file) ? await readOpenCodeDatabase(file, isWanted) : [await readConversationFile(file)];
    for (const conversation of read.map((one) => withParentFolder(one, file))) {
      const family = familyOf(conversation);
      const ids = idsByFamily.get(family) ?? new Set();
      // Copies that differ in their bytes would otherwise all stay in memory.
      const events = conversation.events.filter(({ id }) => id === undefined || !ids.has(id));
      for (const { id } of events) ids.add(id);
      idsByFamily.set(family, ids);
      if (conversation.problem) unreadable.push({ file, reason: conversation.problem });
      if (conversation.id !== undefined) conversations.push({ ...conversation, events });
    }
  }
  return { conversations, unreadable };
}
