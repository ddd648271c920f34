import { readTrialFile } from '../../ledger/read.js';
import type { TrialRecord } from '../../ledger/types.js';
import type { Sheet } from '../../scoring/sheet.js';
import { inert } from '../../text/terminal.js';
import type { Canvas } from '../layout/render.js';
import { diffPassage, type MarkedLines, type PassageLine, renderPassage, textPassage } from '../screen/passage.js';

/** Lays out a trial's task or diff for a rater, with nothing that shows which agent made it or how it was graded. */
export function workLines(
  { run, blindfold }: Sheet,
  trial: TrialRecord,
  part: 'task' | 'diff',
  canvas: Canvas,
): MarkedLines {
  if (part === 'task')
    return renderPassage(textPassage(run.plan.tasks.find(({ id }) => id === trial.subject)!.prompt), canvas);
  const diff = diffPassage(readTrialFile(run, trial, 'diff.patch'), blindfold.showsFile).flatMap(
    (line): PassageLine[] => {
      const text = blindfold.line(inert(line.text.replace(/\r$/, '')));
      // Line numbers are left out, because a gap in them would show that a line was dropped.
      return text === undefined ? [] : [{ text, tone: line.tone }];
    },
  );
  return renderPassage(diff.length > 0 ? diff : [{ text: 'Nothing was changed.', tone: 'faint' }], canvas);
}
