import { formatPlace } from '../../errors.js';
import { clip, clipLine } from '../../text/clip.js';
import { inert } from '../../text/terminal.js';
import { cellText, type Failure, type Finding } from '../view/findings.js';
import { count, intervalText, missing, rateText, unjudgedText } from '../view/numbers.js';
import { ruleTable } from '../view/rule-table.js';
import { type Card, failureBehind, othersText, titleOf } from '../view/rules.js';
import type { Table } from '../view/tables.js';
import { conditionText } from '../view/tallies.js';
import { summaryOf, type View } from '../view/view.js';
import { codeBlock, plain, prose } from './markdown-text.js';

/** GitHub refuses a comment of more than 65,536 characters. */
const longest = 60_000;

export function markdownOf(view: View): string {
  for (let most = 256; ; most >>= 1) {
    const text = `${blocksOf(view, most).filter(Boolean).join('\n\n')}\n`;
    if (text.length <= longest || most === 0) return clip(text, longest);
  }
}

/** `most` limits each list and table. */
function blocksOf(view: View, most: number): string[] {
  const { findings, overview, offers = [] } = view;
  const cards = overview?.cards.slice(0, most) ?? [];
  const quoted = (notes: string[]): string =>
    notes
      .slice(0, most)
      .map((note) => `> - ${prose(note)}`)
      .join('\n');
  return [
    `## agents-bench ${view.mode}${view.simulated ? ' (simulated)' : ''}`,
    `${plain(view.question)} **${plain(view.answer)}**`,
    quoted(view.alerts),
    prose(summaryOf(view).join(' ')),
    [...view.facts, `run ${view.run}`].map(plain).join(' · '),
    ...(cards.length > 0 ? ['### What to change first', ...cards.flatMap(cardBlocks)] : []),
    ...offers.flatMap(({ file, text, content }) => [`### ${file}`, prose(text), codeBlock(inert(clip(content, 5000)))]),
    ...[...(overview && findings.length > 0 ? [ruleTable(overview)] : []), ...view.tables].flatMap((table) =>
      tableBlocks(table, most),
    ),
    quoted(view.notes),
    ...(findings.length > 0
      ? folded('Figures and advice for each check', tableBlocks(findingTable(findings), most))
      : []),
  ];
}

function cardBlocks(card: Card): string[] {
  const { rule, advice, finding } = card;
  const failure = failureBehind(card);
  const lines = [
    `**${plain(clipLine(titleOf(rule), 240))}**${rule.place ? ` (${plain(formatPlace(rule.place))})` : ''}`,
    rule.cells.map((cell) => plain(`${cell.column}: ${cellText(cell)}`)).join(' · '),
    prose(`${advice} ${othersText(card)}`.trim()),
  ];
  return [
    lines.filter(Boolean).join('\\\n'),
    ...(failure ? folded('See the proof', [proofBlock(finding!, failure)]) : []),
  ];
}

function proofBlock({ check, wanted, definedAt }: Finding, failure: Failure): string {
  const { request, work = [], place, line, source, text, details = [] } = failure;
  const lines = [
    ...(request ? [`The request: ${clip(request, 2000)}`] : []),
    `${clipLine(wanted, 600)} (${check}, at ${formatPlace(definedAt)})`,
    `${formatPlace({ file: place, line })}, ${source}: ${clip(text, 300)}`,
    ...details.map(({ label, text }) => `${label}: ${clipLine(text, 300)}`),
    ...(work.length > 0 ? ['What the agent did:', ...work.map((step) => `  ${step}`)] : []),
  ];
  return codeBlock(inert(clip(lines.join('\n'), 6000)));
}

function folded(title: string, blocks: string[]): string[] {
  return [`<details><summary>${title}</summary>`, ...blocks, '</details>'];
}

function findingTable(findings: Finding[]): Table {
  const labels = [...new Set(findings.flatMap(({ rates }) => rates.map(conditionText)))];
  const rows = findings.map(({ standing, name, rates, tags, advice, details }) => {
    const figures = labels.map((wanted) => {
      const tally = rates.find((rate) => conditionText(rate) === wanted)?.tally;
      if (!tally) return missing;
      const measured = tally.rate === null ? missing : `${rateText(tally)}, ${intervalText(tally.interval)}`;
      return [measured, unjudgedText(tally)].filter(Boolean).join('; ');
    });
    const verdict = [`${standing.symbol} ${standing.label}`, ...tags].join(', ');
    const more = details.map(({ label, text }) => `${label}: ${text}`).join('. ');
    return [name, verdict, ...figures, advice.replaceAll('`', ''), more].map((text) => ({ text }));
  });
  const heads = labels.map((label) => label[0]!.toUpperCase() + label.slice(1));
  return {
    title: 'Every check',
    columns: ['Check', 'Verdict', ...heads, 'Advice', 'Details'],
    rows,
    notes: ['Each figure gives the rate, its count, and the range that holds the true rate 95 times in 100.'],
  };
}

function tableBlocks({ title, columns, rows, notes }: Table, most: number): string[] {
  const line = (texts: string[]): string => `| ${texts.map((text) => plain(clip(text, 600))).join(' | ')} |`;
  const body = rows.slice(0, most).map((row) => line(row.map(({ text }) => text)));
  const cut = rows.length > most ? [`And ${count(rows.length - most, 'more row')} in summary.html.`] : [];
  return [
    `### ${title}`,
    [line(columns), `|${' --- |'.repeat(columns.length)}`, ...body].join('\n'),
    ...[...cut, ...notes.slice(0, most)].map(plain),
  ];
}
