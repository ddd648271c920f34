import truncate from 'cli-truncate';
import type { Question } from '../../scoring/sheet.js';
import type { Answers } from '../../scoring/types.js';
import { type Block, faint, type Row, type Span, strong, table, text, toned } from '../layout/blocks.js';
import type { Viewport } from '../screen/types.js';

export interface FormState {
  answers: Answers;
  current: number;
  draft: string | undefined;
}

const ROWS = 6;

/** The questions on the left, and the anchors of the current one on the right. */
export function formBlocks(
  questions: Question[],
  { answers, current, draft }: FormState,
  { width }: Viewport,
): Block[] {
  const first = Math.max(0, Math.min(current - ROWS + 2, questions.length - ROWS));
  const guide = guideTo(questions[current]!, answers);
  const rows = Array.from({ length: ROWS }, (_, row): Row => {
    const question = questions[first + row];
    const beside = [faint('│ '), guide[row] ?? ''];
    if (!question) return ['', '', beside];
    const chosen = first + row === current;
    const value = answers.values[question.id] ?? null;
    return [
      chosen ? ['> ', toned('selected', question.title)] : `  ${question.title}`,
      value === null ? faint('·  ') : strong(String(value).padEnd(3)),
      beside,
    ];
  });
  const typing = draft === undefined ? undefined : truncate(`${draft}▏`, Math.max(2, width - 9), { position: 'start' });
  return [table(rows), text(typing ?? answers.note ?? '', faint('  Note: '))];
}

function guideTo({ id, anchors, hint }: Question, { values }: Answers): Span[] {
  const lines = anchors.map(({ value, text }) => toned(values[id] === value ? 'accent' : 'none', `${value} ${text}`));
  return [...lines, faint(hint)];
}
