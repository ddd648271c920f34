import { randomUUID } from 'node:crypto';
import { parseJsonLines, toJsonLines } from '../json-lines.js';
import type { HistoryFormat } from './types.js';

interface Entry {
  type: string;
  uuid?: string;
  message?: object;
  timestamp: string;
  cwd: string;
  sessionId: string;
  version: string;
}

/** Claude Code stores a chain of entries, each of which names the one before it. */
export const claudeConversation: HistoryFormat = {
  folder: '.claude/projects',
  name: /^[\da-f-]{36}\.jsonl$/,

  extend(stored, turns) {
    // Lines without a uuid are dropped, because they record the stand-in's address and cost, and the old end of the
    // chain.
    const chain = parseJsonLines<Entry>(stored).filter(({ uuid }) => uuid);
    const reply = chain.findLast(({ type }) => type === 'assistant');
    const add = (type: string, message: object): void => {
      const { uuid: parentUuid, timestamp, cwd, sessionId, version } = chain.at(-1)!;
      const entry = { type, message, uuid: randomUUID(), parentUuid, isSidechain: false, cwd, sessionId, version };
      chain.push({ ...entry, timestamp: new Date(Date.parse(timestamp) + 1).toISOString() });
    };
    for (const [index, { user, assistant }] of turns.entries()) {
      add('user', { role: 'user', content: user });
      add('assistant', { ...reply?.message, id: `msg_${index}`, content: [{ type: 'text', text: assistant }] });
    }
    return toJsonLines(chain);
  },
};
