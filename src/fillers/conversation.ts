import type { Turn } from '../agents/types.js';
import { parseJsonLines } from '../text/json-lines.js';

interface Message {
  role?: unknown;
  content?: unknown;
  /** Where Claude Code's transcripts and Codex's rollouts keep the message. */
  message?: Message;
  payload?: Message;
  isMeta?: boolean;
}

/**
 * Agent CLIs add this text to the user's messages. It contains the instruction files, which padding must not repeat.
 */
const INJECTED = /<(system-reminder|environment_context|user_instructions)>[^]*?<\/\1>|^# AGENTS\.md instructions[^]*/g;

/** Reads a saved conversation: messages with `role` and `content`, as a JSON list or as JSON Lines. */
export function turnsOfConversation(text: string): Turn[] {
  const turns: Turn[] = [];
  for (const entry of entriesOf(text)) {
    const { role, content } = entry.message ?? entry.payload ?? entry;
    const said = textOf(content);
    if (!said || entry.isMeta || (role !== 'user' && role !== 'assistant')) continue;
    if (role === 'user' && turns.at(-1)?.assistant !== '') turns.push({ user: '', assistant: '' });
    const turn = turns.at(-1);
    if (turn) turn[role] = `${turn[role]}\n\n${said}`.trim();
  }
  return turns;
}

function entriesOf(text: string): Message[] {
  try {
    const document = JSON.parse(text) as { messages?: Message[] } | Message[];
    return [('messages' in document && document.messages) || document].flat().filter(Boolean) as Message[];
  } catch {
    return [...parseJsonLines<Message>(text)];
  }
}

function textOf(content: unknown): string {
  if (typeof content === 'string') return content.replace(INJECTED, '').trim();
  if (!Array.isArray(content)) return '';
  const parts = content as ({ text?: unknown; content?: unknown } | null)[];
  return parts
    .map((part) => textOf(part?.text ?? part?.content))
    .filter(Boolean)
    .join('\n\n');
}
