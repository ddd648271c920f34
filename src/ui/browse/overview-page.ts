import { formatPlace } from '../../errors.js';
import type { Run } from '../../ledger/types.js';
import { indexTrials } from '../../report/trials/records.js';
import { count, unjudgedText } from '../../report/view/numbers.js';
import type { Overview } from '../../report/view/overview.js';
import { type RuleResult, titleOf } from '../../report/view/rules.js';
import { armName } from '../../report/view/tallies.js';
import { summaryOf, type TaskLine, type View } from '../../report/view/view.js';
import { clipLine } from '../../text/clip.js';
import { faint, type Line, strong, text, toned } from '../layout/blocks.js';
import { rateCell, standingLine } from '../run/finding.js';
import { trialMarks } from '../run/shapes.js';
import type { Item, List, Page } from './page.js';
import { rulePage, tallyTable } from './rule-page.js';
import { trialsPage } from './trials-page.js';

/** Lists the rules, those to change first at the top, or else the tasks. */
export function overviewPage(view: View, run: Run | undefined): Page {
  const notes = view.alerts.length + view.notes.length;
  const head = [
    text([`${view.question} `, strong(view.answer)]),
    ...(view.overview ? [text(summaryOf(view).join(' '))] : []),
    text(faint(view.facts.join(', ') + (notes > 0 ? `. Press r for ${count(notes, 'note')}.` : ''))),
  ];
  const list = view.overview ? ruleList(view.overview, run) : taskList(view.tasks ?? [], run!);
  return { title: `${view.mode}${view.simulated ? ' (simulated)' : ''}`, head, ...list };
}

function ruleList({ cards, groups, columns }: Overview, run: Run | undefined): Pick<List, 'columns' | 'items'> {
  const itemOf = (rule: RuleResult, group: Line): Item => ({
    group,
    row: [
      clipLine(titleOf(rule), 100),
      ...columns.map((column) => {
        const cell = rule.cells.find((each) => each.column === column);
        return cell ? toned(cell.tone, columns.length > 1 ? cell.brief : cell.text) : '';
      }),
    ],
    keywords: [
      rule.place && formatPlace(rule.place),
      rule.text,
      ...rule.findings.flatMap(({ name, keywords, tags, standing }) => [name, keywords, standing.label, ...tags]),
    ].join(' '),
    open: () => rulePage(rule, run),
  });
  const first = cards.map(({ rule }) => rule);
  const heading = strong('What to change first');
  return {
    columns: ['', ...columns.map(faint)],
    items: [
      ...first.map((rule) => itemOf(rule, heading)),
      ...groups.flatMap(({ state, results }) => {
        const group = standingLine(state);
        return results.filter((rule) => !first.includes(rule)).map((rule) => itemOf(rule, group));
      }),
    ],
  };
}

function taskList(tasks: TaskLine[], run: Run): Pick<List, 'columns' | 'items'> {
  const byLevel = tasks.toSorted((a, b) => a.level.localeCompare(b.level) || a.id.localeCompare(b.id));
  return {
    columns: ['', 'agent', '', 'success', 'trials'].map(faint),
    items: byLevel.map(({ id, name, level, agent, arm, tally, marks }) => ({
      group: level,
      row: [id, agent, armName(arm), rateCell(tally), trialMarks(marks)],
      open: () =>
        trialsPage({
          run,
          id,
          title: name,
          head: [
            tallyTable([{ label: arm, tally }]),
            ...(unjudgedText(tally) ? [text(unjudgedText(tally), '  ')] : []),
          ],
          trials: indexTrials(run)(agent, id),
        }),
    })),
  };
}
