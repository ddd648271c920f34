import { Box } from 'ink';
import type { ReactNode } from 'react';
import type { Question } from '../../scoring/sheet.js';
import type { Answers } from '../../scoring/types.js';
import { faint, type Line, strong, toned } from '../layout/blocks.js';
import { TextLine } from '../screen/text.js';

interface FormProps {
  questions: Question[];
  answers: Answers;
  current: number;
  /** The note, while it is being typed. */
  draft: string | undefined;
}

const QUESTION_ROWS = 6;
export const FORM_HEIGHT = QUESTION_ROWS + 1;

/** The questions are on the left, what each rating of the current one means on the right, and the note below. */
export function Form({ questions, answers: { values, note = '' }, current, draft }: FormProps): ReactNode {
  const first = Math.max(0, Math.min(current - QUESTION_ROWS + 2, questions.length - QUESTION_ROWS));
  const shown = questions.slice(first, first + QUESTION_ROWS);
  const chosen = questions[current]!;
  const titles = shown.map(({ id, title }) => (id === chosen.id ? ['> ', toned('selected', title)] : `  ${title}`));
  const ratings = shown.map(({ id }) => ((values[id] ?? null) === null ? faint('·') : strong(String(values[id]))));
  const anchors = chosen.anchors.map(({ value, text }) =>
    toned(values[chosen.id] === value ? 'accent' : 'none', `${value} ${text}`),
  );
  return (
    <>
      <Box height={QUESTION_ROWS} columnGap={2}>
        <Column lines={titles} />
        <Box width={3} flexShrink={0}>
          <Column lines={ratings} />
        </Box>
        <Column lines={[...anchors, faint(chosen.hint)].map((line) => [faint('│ '), line])} />
      </Box>
      <Box paddingLeft={2}>
        <Box flexShrink={0}>
          <TextLine line={faint('Note: ')} />
        </Box>
        {draft === undefined ? <TextLine line={note} /> : <TextLine line={`${draft}▏`} wrap="truncate-start" />}
      </Box>
    </>
  );
}

function Column({ lines }: { lines: Line[] }): ReactNode {
  return (
    <Box flexDirection="column">
      {lines.map((line, index) => (
        <TextLine key={index} line={line} />
      ))}
    </Box>
  );
}
