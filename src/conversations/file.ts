import { messageOf } from '../errors.js';
import { claudeFormat } from './formats/claude.js';
import { codexFormat } from './formats/codex.js';
import { copilotFormat } from './formats/copilot.js';
import { geminiFormat } from './formats/gemini.js';
import { openCodeFormat } from './formats/opencode.js';
import { firstBytesOf, linesOf, LONGEST_LINE, TOO_LONG } from './lines.js';
import { ConversationReader } from './reader.js';
import type { Conversation } from './types.js';

const FORMATS = [codexFormat, copilotFormat, geminiFormat, claudeFormat, openCodeFormat];
/** A file is taken for something else if none of its first lines is of a known format. */
const MOST_UNKNOWN_LINES = 50;
const LARGEST_DOCUMENT = 4 * LONGEST_LINE;

/**
 * Reads a file of JSON lines, or one JSON document, in whichever format it is. The conversation has no `agent` where
 * the format is unknown. With `headOnly`, reading stops once it is known whose conversation it is.
 */
export async function readConversationFile(file: string, { headOnly = false } = {}): Promise<Conversation> {
  const reader = new ConversationReader(...FORMATS);
  const { conversation } = reader;
  let document: string | undefined;
  let count = 0;
  try {
    for await (const lines of linesOf(file)) {
      for (const line of lines) {
        const text = count++ === 0 && line !== TOO_LONG ? line.replace(/^\uFEFF/, '') : line;
        if (text === TOO_LONG) reader.skip(`is longer than ${LONGEST_LINE / 2 ** 20} MB`);
        else if (document !== undefined || (count === 1 && text.trim() === '{')) document = (document ?? '') + text;
        else reader.readLine(text);
        if (headOnly && conversation.id !== undefined && conversation.cwd !== undefined) return conversation;
      }
      if (document === undefined && !conversation.agent && count > MOST_UNKNOWN_LINES) return conversation;
      if (document && document.length > LARGEST_DOCUMENT)
        throw new Error(`it is one JSON document of over ${LARGEST_DOCUMENT / 2 ** 20} MB`);
    }
    if (document !== undefined) reader.read(JSON.parse(document));
  } catch (error) {
    // The parser's own message quotes the file, which may hold secrets.
    conversation.problem ??= error instanceof SyntaxError ? 'it is not whole JSON' : messageOf(error);
  }
  return reader.finish();
}

export function isDatabase(file: string): boolean {
  try {
    return firstBytesOf(file).toString().startsWith('SQLite format 3');
  } catch {
    return false;
  }
}
