import type { Finding } from '../../report/view/findings.js';
import { ruleTable } from '../../report/view/rule-table.js';
import type { RuleResult } from '../../report/view/rules.js';
import { conditionText } from '../../report/view/tallies.js';
import { type Offer, summaryOf, type View } from '../../report/view/view.js';
import { groupBy } from '../../text/group-by.js';
import {
  blank,
  type Block,
  faint,
  type Row,
  sections,
  strong,
  table,
  text,
  toned,
  verbatim,
} from '../layout/blocks.js';
import { bar } from '../layout/charts.js';
import { titledTable } from '../layout/titled-table.js';
import { findingDetails, proofBlocks, rateAndInterval, standingLine } from './finding.js';
import { noteBlocks } from './notes.js';
import { cardBlocks, ruleLine } from './rule.js';

const LONGEST_REQUEST = 200;

/**
 * Shows a run's result. The answer stands where a reader's eye falls: at the top of a file or a page, and at the end of
 * what scrolls by in a terminal.
 */
export function resultBlocks(view: View, answerAt: 'top' | 'end' = 'top'): Block[] {
  const { overview } = view;
  const cards = overview ? cardBlocks(overview) : [];
  const body = [
    ruleBlocks(view),
    overview && overview.columns.length > 1 ? titledTable(ruleTable(overview)) : [],
    ...view.tables.map(titledTable),
    ...(view.offers ?? []).map(offerBlocks),
    noteBlocks(view.notes),
  ];
  return answerAt === 'top'
    ? sections(answerBlocks(view), cards, ...body)
    : sections(...body, cards, answerBlocks(view));
}

function answerBlocks(view: View): Block[] {
  return [
    text([`${view.question} `, strong(view.answer), view.simulated ? ' (simulated)' : '']),
    ...summaryOf(view).map((sentence) => text(sentence)),
    ...view.alerts.map((alert) => text(alert, toned('fair', 'Note: '))),
    text(faint(view.facts.join(', '))),
  ];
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

/** Lists the rules that have a check in the run, with their figures, the worst first. */
function ruleBlocks({ overview, findings: [first], curve }: View): Block[] {
  if (!overview || !first) return [];
  const header = curve
    ? ['', faint(curve.column), '', faint('rate'), faint('[95% range]')]
    : ['', ...first.rates.flatMap((rate) => [faint(conditionText(rate)), faint('[95% range]')])];
  const findingRows = (finding: Finding): (Row | Block)[] => [
    ...(curve ? curveRows(finding) : [rateRow(finding)]),
    text(
      [...standingLine(finding.standing), ...finding.tags.map((tag) => faint(`; ${tag}`))],
      faint('      Verdict  '),
    ),
    ...finding.failures.slice(0, 1).flatMap((failure) => proofBlocks(finding, failure, '      ', LONGEST_REQUEST)),
    ...findingDetails(finding, '      '),
  ];
  const rows = overview.groups.flatMap(({ state, results }) => {
    const checked = results.filter(({ findings }) => findings.length > 0);
    if (checked.length === 0) return [];
    // A large file has many rules that never applied, and their figures would bury the rest.
    const idle = checked.filter(neverApplied);
    return [
      blank,
      text(standingLine(state)),
      ...checked
        .filter((rule) => !neverApplied(rule))
        .flatMap((rule) => [text(ruleLine(rule), '  '), ...rule.findings.flatMap(findingRows)]),
      ...[...groupBy(idle, ({ findings }) => findings[0]!.advice)].flatMap(([advice, rules]) => [
        ...rules.map((rule) => text(ruleLine(rule), '  ')),
        text(advice, faint(rules.length > 1 ? '      For each of these: ' : '      Advice   ')),
      ]),
    ];
  });
  return [table([header, ...rows.slice(1)], '    ')];
}

function neverApplied({ findings }: RuleResult): boolean {
  return findings.every(({ standing }) => standing.key === 'no-occasion');
}

function rateRow({ name, rates, main, standing }: Finding): Row {
  return [name, ...rates.flatMap((each) => rateAndInterval(each.tally, each === main ? standing.tone : 'none'))];
}

function curveRows({ name, rates, standing }: Finding): Row[] {
  return rates.map(({ label, tally }, index) => [
    index === 0 ? name : '',
    label.padStart(6),
    tally.rate === null ? '' : bar(tally.rate, 12, standing.tone),
    ...rateAndInterval(tally),
  ]);
}
