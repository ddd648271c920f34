import { randomUUID } from 'node:crypto';
import { parseJsonLines, toJsonLines } from '../../text/json-lines.js';
import type { SessionFormat } from './types.js';

interface Entry {
  type: string;
  uuid?: string;
  message?: object;
  timestamp: string;
  cwd: string;
  sessionId: string;
  version: string;
}

/** These lines hold the cost so far, which a resumed call would report as its own, and a log of the requests. */
const BOOKKEEPING = /(?<![^\n])\{"type":"(cost-state|api-request[\w-]*)"[^\n]*\n?/g;

/** Claude Code stores a chain of entries, each of which names the one before it. */
export const claudeConversation: SessionFormat = {
  // A long output of a tool is kept in a file of its own, which the conversation names.
  files: (id) => ({ folder: '.claude/projects', path: new RegExp(`/${id}(\\.jsonl|/tool-results/.*\\.txt)$`) }),
  tidy: (text, path) => (path.endsWith('.jsonl') ? text.replace(BOOKKEEPING, '') : text),
  canCompact: true,

  extend(stored, turns) {
    // Lines without a uuid are dropped, because they record the old end of the chain.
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
