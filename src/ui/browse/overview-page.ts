import { trialsOf } from '../../ledger/read.js';
import type { Run, TrialRecord } from '../../ledger/types.js';
import type { Summary, SummaryOf } from '../../report/types.js';
import { type Finding, groupsOf } from '../../report/view/findings.js';
import { factsOf, headlineOf } from '../../report/view/headline.js';
import { count, unjudgedText } from '../../report/view/numbers.js';
import { talliesOf } from '../../report/view/tallies.js';
import { type Block, faint, strong, table, text } from '../layout/blocks.js';
import { findingDetails, rateAndInterval, rateCell, standingLine } from '../run/finding.js';
import { checkCurve, trialMarks } from '../run/shapes.js';
import type { List, Page } from './page.js';
import { trialsPage } from './trials-page.js';

/** The checks by verdict, worst first, or the tasks. */
export function overviewPage(run: Run, summary: Summary): Page {
  const notes = summary.notes.length > 0 ? `. Press r for ${count(summary.notes.length, 'note')}.` : '';
  const head = [text(strong(headlineOf(summary))), text(faint(factsOf(summary).join(', ') + notes))];
  const list = summary.mode === 'tasks' ? taskList(run, summary) : checkList(run, summary);
  return { title: `${summary.mode}${summary.simulated ? ' (simulated)' : ''}`, head, ...list };
}

function checkList(run: Run, summary: Summary): Pick<List, 'columns' | 'items'> {
  const groups = groupsOf(summary);
  const byDepth = summary.mode === 'decay';
  const shown = ({ tallies }: Finding): Finding['tallies'] => (byDepth ? [tallies[0]!, tallies.at(-1)!] : tallies);
  const first = groups[0]?.findings[0];
  return {
    columns: ['', ...(first ? shown(first) : []).map(({ label }) => faint(label.padStart(4))), ''],
    items: groups.flatMap(({ standing, findings }) => {
      const group = standingLine(standing);
      return findings.map((finding) => ({
        group,
        row: [
          finding.name,
          ...shown(finding).map(({ tally }) => rateCell(tally)),
          byDepth ? checkCurve(finding) : faint(finding.tags.join(', ')),
        ],
        keywords: [finding.case, finding.type, finding.place, finding.rule?.text].join(' '),
        open: () =>
          trialsPage({
            run,
            id: finding.check,
            title: finding.name,
            head: [
              text(standingLine(standing)),
              tallyTable(finding.result),
              ...findingDetails({ ...finding, excerpt: undefined }, '  '),
            ],
            trials: trialsFor(run, finding.agent, finding.case),
          }),
      }));
    }),
  };
}

function taskList(run: Run, { results, agents }: SummaryOf<'tasks'>): Pick<List, 'columns' | 'items'> {
  const byLevel = results.toSorted((a, b) => a.level.localeCompare(b.level) || a.task.localeCompare(b.task));
  return {
    columns: ['', 'agent', 'arm', 'success', 'trials'].map(faint),
    items: byLevel.map((result) => ({
      group: result.level,
      row: [result.task, result.agent, result.arm, rateCell(result.tally), trialMarks(result.trials)],
      open: () =>
        trialsPage({
          run,
          id: result.task,
          title: agents.length > 1 ? `${result.task} (${result.agent})` : result.task,
          head: [tallyTable(result), ...(unjudgedText(result.tally) ? [text(unjudgedText(result.tally), '  ')] : [])],
          trials: trialsFor(run, result.agent, result.task),
        }),
    })),
  };
}

function tallyTable(result: Summary['results'][number]): Block {
  return table(
    talliesOf(result).map(({ label, tally }) => [faint(label.padEnd(7)), ...rateAndInterval(tally)]),
    '  ',
  );
}

function trialsFor(run: Run, agent: string, subject: string): TrialRecord[] {
  return trialsOf(run).filter((trial) => trial.agent === agent && trial.subject === subject);
}
