import { parseJsonLines, toJsonLines } from '../../text/json-lines.js';
import type { SessionFormat } from './types.js';

/** Codex stores numbered lines, and sends the model those of type `response_item`. */
export const codexConversation: SessionFormat = {
  files: (id) => ({ folder: '.codex/sessions', path: new RegExp(`rollout-.*${id}\\.jsonl$`) }),
  canCompact: true,

  extend(stored, turns) {
    const lines = parseJsonLines<{ timestamp: string }>(stored);
    const messages = turns.flatMap(({ user, assistant }) => [
      { role: 'user', content: [{ type: 'input_text', text: user }] },
      { role: 'assistant', content: [{ type: 'output_text', text: assistant }], phase: 'final_answer' },
    ]);
    const added = messages.map((message, index) => ({
      timestamp: lines.at(-1)?.timestamp,
      ordinal: lines.length + index,
      type: 'response_item',
      payload: { type: 'message', ...message },
    }));
    return stored + toJsonLines(added);
  },
};
