import { type Finding, groupsOf } from '../../report/view/findings.js';
import { headlineOf, type Offer, type View } from '../../report/view/view.js';
import { blank, type Block, faint, type Row, sections, strong, table, text, verbatim } from '../layout/blocks.js';
import { bar } from '../layout/charts.js';
import { titledTable } from '../layout/titled-table.js';
import { findingDetails, rateAndInterval, standingLine } from './finding.js';
import { noteBlocks } from './notes.js';

/** Shows a run's result, worst first. The answer comes last, where it stays in sight however long the list is. */
export function resultBlocks(view: View): Block[] {
  return sections(
    [text([strong(view.question), view.simulated ? ' (simulated)' : ''])],
    findingBlocks(view),
    ...view.tables.map(titledTable),
    ...(view.offers ?? []).map(offerBlocks),
    noteBlocks(view.notes),
    [text(strong(headlineOf(view))), text(view.facts.join(', '))],
  );
}

function offerBlocks({ file, text: about, content }: Offer): Block[] {
  return [
    text([strong(`${file}: `), about]),
    ...content
      .trimEnd()
      .split('\n')
      .map((line) => verbatim(`  ${line}`)),
  ];
}

function findingBlocks({ findings, curve }: View): Block[] {
  const groups = groupsOf(findings);
  const first = groups[0]?.findings[0];
  if (!first) return [];
  const header = curve
    ? ['', faint(curve.column), '', faint('rate'), faint('[interval]')]
    : ['', ...first.rates.flatMap(({ label }) => [faint(label), faint('[interval]')])];
  const rows = groups.flatMap(({ standing, findings }, index) => [
    ...(index === 0 ? [] : [blank]),
    text(standingLine(standing)),
    ...findings.flatMap((finding) => [
      ...(curve ? curveRows(finding) : [armRow(finding)]),
      ...findingDetails(finding, '    '),
    ]),
  ]);
  return [table([header, ...rows], '  ')];
}

function armRow({ name, rates, main, standing }: Finding): Row {
  return [
    strong(name),
    ...rates.flatMap((each) => rateAndInterval(each.tally, each === main ? standing.tone : 'none')),
  ];
}

function curveRows({ name, rates, standing }: Finding): Row[] {
  return rates.map(({ label, tally }, index) => [
    strong(index === 0 ? name : ''),
    label.padStart(6),
    tally.rate === null ? '' : bar(tally.rate, 12, standing.tone),
    ...rateAndInterval(tally),
  ]);
}
