import { type Block, faint, text, toned } from '../layout/blocks.js';

export function noticeBlock(level: 'info' | 'warning', sentence: string): Block {
  return level === 'warning' ? text(sentence, toned('fair', 'Warning: ')) : text(sentence);
}

export function noteBlocks(sentences: readonly string[]): Block[] {
  return sentences.map((sentence) => text(sentence, faint('Note: ')));
}
