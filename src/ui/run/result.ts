import { offersOf } from '../../report/offers.js';
import type { Offer, Summary } from '../../report/types.js';
import { type Finding, groupsOf } from '../../report/view/findings.js';
import { factsOf, headlineOf, questionOf } from '../../report/view/headline.js';
import { tablesOf } from '../../report/view/tables.js';
import { blank, type Block, faint, type Row, sections, strong, table, text, verbatim } from '../layout/blocks.js';
import { bar } from '../layout/charts.js';
import { titledTable } from '../layout/titled-table.js';
import { findingDetails, rateAndInterval, standingLine } from './finding.js';
import { noteBlocks } from './notes.js';

/** A run's result, worst first. The answer comes last, where it stays in sight however long the list is. */
export function resultBlocks(summary: Summary): Block[] {
  return sections(
    [titleBlock(summary)],
    findingBlocks(summary),
    ...tablesOf(summary).map(titledTable),
    ...offersOf(summary).map(offerBlocks),
    noteBlocks(summary.notes),
    [text(strong(headlineOf(summary))), text(factsOf(summary).join(', '))],
  );
}

function titleBlock(summary: Summary): Block {
  return text([strong(questionOf(summary)), summary.simulated ? ' (simulated)' : '']);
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

function findingBlocks(summary: Summary): Block[] {
  const groups = groupsOf(summary);
  const first = groups[0]?.findings[0];
  if (!first) return [];
  const byDepth = summary.mode === 'decay';
  const header = byDepth
    ? ['', faint('tokens'), '', faint('rate'), faint('[interval]')]
    : ['', ...first.tallies.flatMap(({ label }) => [faint(label), faint('[interval]')])];
  const rows = groups.flatMap(({ standing, findings }, index) => [
    ...(index === 0 ? [] : [blank]),
    text(standingLine(standing)),
    ...findings.flatMap((finding) => [
      ...(byDepth ? depthRows(finding) : [armRow(finding)]),
      ...findingDetails(finding, '    '),
    ]),
  ]);
  return [table([header, ...rows], '  ')];
}

function armRow({ name, tallies, main, standing }: Finding): Row {
  return [
    strong(name),
    ...tallies.flatMap((each) => rateAndInterval(each.tally, each === main ? standing.tone : 'none')),
  ];
}

function depthRows({ name, tallies, standing }: Finding): Row[] {
  return tallies.map(({ label, tally }, index) => [
    strong(index === 0 ? name : ''),
    label.padStart(6),
    tally.rate === null ? '' : bar(tally.rate, 12, standing.tone),
    ...rateAndInterval(tally),
  ]);
}
