import { readTrialFile } from '../../ledger/read.js';
import type { TrialRecord } from '../../ledger/types.js';
import type { Sheet } from '../../scoring/sheet.js';
import { inert } from '../../text/terminal.js';
import type { Canvas } from '../layout/render.js';
import { diffPassage, type MarkedLines, type PassageLine, renderPassage, textPassage } from '../screen/passage.js';

/** What a rater may see of a trial: its task and its diff, and nothing of who made it or how it was graded. */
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
      // With no numbers, a dropped line leaves no gap to notice.
      return text === undefined ? [] : [{ text, tone: line.tone }];
    },
  );
  return renderPassage(diff.length > 0 ? diff : [{ text: 'Nothing was changed.', tone: 'faint' }], canvas);
}
