import type { Action } from '../../evidence/actions.js';
import type { Evidence } from '../../evidence/evidence.js';
import type { CheckResult } from '../../evidence/results.js';
import { readEvidence } from '../../ledger/read.js';
import type { Run, TrialRecord } from '../../ledger/types.js';
import { compact } from '../../report/view/numbers.js';
import { inertLine } from '../../text/terminal.js';
import { toned } from '../layout/blocks.js';
import { diffPassage, type PassageLine, textPassage } from '../screen/passage.js';

export const sectionTitles = ['Prompt', 'Answer', 'Commands', 'Reads', 'Commits', 'Diff'] as const;

export type Sections = Record<(typeof sectionTitles)[number], PassageLine[]>;

/** Shows what a trial left, with a mark on the line that decided the check. */
export function trialSections(run: Run, trial: TrialRecord, id: string): Sections {
  const evidence: Partial<Evidence> = trial.files['evidence.json'] ? readEvidence(run, trial) : {};
  const { prompt = '', answer = '', actions, commits = [], patch = '' } = evidence;
  const padding: PassageLine = { text: `(after ${compact(trial.depth)} tokens of padding)`, tone: 'faint' };
  const sections: Sections = {
    Prompt: [...(trial.depth > 0 ? [padding] : []), ...textPassage(prompt)],
    Answer: textPassage(answer),
    Commands: (actions ?? []).flatMap((action) =>
      action.kind === 'command' ? textPassage(`$ ${action.command}${endingOf(action)}`) : [],
    ),
    Reads: (actions ?? []).flatMap((action) => (action.kind === 'read' ? textPassage(action.path) : [])),
    Commits: commits.flatMap(({ subject, body }) => textPassage(`${subject}\n${body.replace(/^/gm, '  ')}`)),
    Diff: diffPassage(patch),
  };
  const result = trial.results[id];
  const decisive = result && decisiveLine(sections, result);
  if (decisive) decisive.mark = result.outcome === 'failed' ? toned('bad', '✗') : toned('good', '✓');
  return sections;
}

function endingOf({ status, exit }: Extract<Action, { kind: 'command' }>): string {
  if (status) return status === 'blocked' ? '  (blocked)' : '  (could not run)';
  return exit ? `  (exit ${exit})` : '';
}

function decisiveLine(sections: Sections, { excerpt }: CheckResult): PassageLine | undefined {
  if (!excerpt || excerpt.isMissing) return undefined;
  const { place, line, text } = excerpt;
  const byPlace = new Map([
    ['answer', sections.Answer],
    ['commands', sections.Commands],
    ['shell', sections.Commands],
    ['reads', [...sections.Reads, ...sections.Commands]],
    ['commits', sections.Commits],
  ]);
  if (line !== undefined) {
    const numbered =
      place === 'answer'
        ? sections.Answer[line - 1]
        : sections.Diff.find((each) => each.file === place && each.number === line);
    if (numbered) return numbered;
  }
  const start = inertLine(text.trim().split('\n', 1)[0]!).replace(/^…|…$/g, '');
  if (start === '') return undefined;
  const candidates =
    byPlace.get(place) ?? sections.Diff.filter((each) => each.file === place || each.file === undefined);
  return candidates.find((each) => inertLine(each.text).includes(start));
}
