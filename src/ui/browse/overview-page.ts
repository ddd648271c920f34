import { formatPlace } from '../../errors.js';
import type { Run } from '../../ledger/types.js';
import { indexTrials } from '../../report/trials/records.js';
import { type Finding, groupsOf } from '../../report/view/findings.js';
import { count, unjudgedText } from '../../report/view/numbers.js';
import type { LabelledTally } from '../../report/view/tallies.js';
import { headlineOf, type TaskLine, type View } from '../../report/view/view.js';
import { type Block, faint, strong, table, text } from '../layout/blocks.js';
import { findingDetails, rateAndInterval, rateCell, standingLine } from '../run/finding.js';
import { checkCurve, trialMarks } from '../run/shapes.js';
import { type List, type Page, textPage } from './page.js';
import { trialsPage } from './trials-page.js';

/** Lists the checks by verdict, the worst first, or else the tasks. */
export function overviewPage(view: View, run: Run | undefined): Page {
  const notes = view.notes.length > 0 ? `. Press r for ${count(view.notes.length, 'note')}.` : '';
  const head = [text(strong(headlineOf(view))), text(faint(view.facts.join(', ') + notes))];
  const list = view.tasks && run ? taskList(view.tasks, run) : checkList(view, run);
  return { title: `${view.mode}${view.simulated ? ' (simulated)' : ''}`, head, ...list };
}

function checkList({ findings, curve }: View, run: Run | undefined): Pick<List, 'columns' | 'items'> {
  const shown = ({ rates }: Finding): LabelledTally[] => (curve ? [rates[0]!, rates.at(-1)!] : rates);
  return {
    columns: ['', ...(findings[0] ? shown(findings[0]) : []).map(({ label }) => faint(label.padStart(4))), ''],
    items: groupsOf(findings).flatMap(({ standing, findings }) => {
      const group = standingLine(standing);
      return findings.map((finding) => ({
        group,
        row: [
          finding.name,
          ...shown(finding).map(({ tally }) => rateCell(tally)),
          curve ? checkCurve(finding) : faint(finding.tags.join(', ')),
        ],
        keywords: [finding.keywords, finding.rule && formatPlace(finding.rule), finding.rule?.text].join(' '),
        open: () => findingPage(finding, run),
      }));
    }),
  };
}

/** A finding that has trials lists them. Any other shows all its failures. */
function findingPage(finding: Finding, run: Run | undefined): Page {
  const { check, name, standing, rates, trials } = finding;
  const head = [text(standingLine(standing)), tallyTable(rates)];
  if (!run || !trials) return textPage(name, [...head, ...findingDetails(finding, '  ', Infinity)]);
  return trialsPage({
    ...{ run, id: check, title: name },
    head: [...head, ...findingDetails(finding, '  ', 0)],
    trials: indexTrials(run)(trials.agent, trials.subject),
  });
}

function taskList(tasks: TaskLine[], run: Run): Pick<List, 'columns' | 'items'> {
  const byLevel = tasks.toSorted((a, b) => a.level.localeCompare(b.level) || a.id.localeCompare(b.id));
  return {
    columns: ['', 'agent', 'arm', 'success', 'trials'].map(faint),
    items: byLevel.map(({ id, name, level, agent, arm, tally, marks }) => ({
      group: level,
      row: [id, agent, arm, rateCell(tally), trialMarks(marks)],
      open: () =>
        trialsPage({
          ...{ run, id, title: name },
          head: [
            tallyTable([{ label: arm, tally }]),
            ...(unjudgedText(tally) ? [text(unjudgedText(tally), '  ')] : []),
          ],
          trials: indexTrials(run)(agent, id),
        }),
    })),
  };
}

function tallyTable(rates: LabelledTally[]): Block {
  return table(
    rates.map(({ label, tally }) => [faint(label.padEnd(7)), ...rateAndInterval(tally)]),
    '  ',
  );
}
