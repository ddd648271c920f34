import { formatPlace } from '../../errors.js';
import { clip, clipLine } from '../../text/clip.js';
import { inert } from '../../text/terminal.js';
import { offersOf } from '../offers.js';
import type { Summary } from '../types.js';
import { changeFirst, findingsOf, wordingsText, type Finding } from '../view/findings.js';
import { factsOf, headlineOf } from '../view/headline.js';
import { count, intervalText, missing, rateText, unjudgedText } from '../view/numbers.js';
import { tablesOf, type Table } from '../view/tables.js';
import { codeBlock, plain, prose } from './markdown-text.js';

/** GitHub refuses a comment of more than 65,536 characters. */
const longest = 60_000;

export function markdownOf(summary: Summary): string {
  for (let most = 256; ; most >>= 1) {
    const text = `${blocksOf(summary, most).filter(Boolean).join('\n\n')}\n`;
    if (text.length <= longest || most === 0) return clip(text, longest);
  }
}

/** `most` limits each list and table. */
function blocksOf(summary: Summary, most: number): string[] {
  const findings = findingsOf(summary);
  const pressing = changeFirst(summary).slice(0, Math.min(5, most));
  const rest = findings.filter(({ result }) => !pressing.some((finding) => finding.result === result));
  return [
    `## agents-bench ${summary.mode}${summary.simulated ? ' (simulated)' : ''}`,
    `**${plain(headlineOf(summary))}**`,
    [...factsOf(summary), `run ${summary.run}`].map(plain).join(' · '),
    summary.notes
      .slice(0, most)
      .map((note) => `> - ${prose(note)}`)
      .join('\n'),
    ...(pressing.length > 0 ? ['### Change first', ...pressing.flatMap(adviceBlocks)] : []),
    ...[...(findings.length > 0 ? [findingTable(findings)] : []), ...tablesOf(summary)].flatMap((table) =>
      tableBlocks(table, most),
    ),
    ...offersOf(summary).flatMap(({ file, text, content }) => [
      `### ${file}`,
      prose(text),
      codeBlock(inert(clip(content, 5000))),
    ]),
    ...(rest.length > 0
      ? [
          `<details><summary>Advice for ${count(Math.min(rest.length, most), `${pressing.length > 0 ? 'other ' : ''}check`)}</summary>`,
          ...rest.slice(0, most).flatMap(adviceBlocks),
          '</details>',
        ]
      : []),
  ];
}

function adviceBlocks(finding: Finding): string[] {
  const { standing, name, place, rule, advice, excerpt, result } = finding;
  const quote = rule ? ` at ${plain(place!)}: “${plain(clipLine(rule.text, 120))}”` : '';
  const conflicts =
    'conflicts' in result ? result.conflicts.map(({ text }) => ` against “${plain(clipLine(text, 120))}”`) : [];
  const wordings = wordingsText(finding);
  const blocks = [
    `**${standing.symbol} ${plain(name)}**${quote}${conflicts.join(' and')}\\\n${prose(advice.text)}${wordings && ` By wording: ${plain(wordings)}.`}`,
  ];
  if (!excerpt || standing.tone === 'good') return blocks;
  const source = `${formatPlace({ file: excerpt.place, line: excerpt.line })}, trial ${excerpt.trial}`;
  return [...blocks, codeBlock(inert(`${source}\n${clip(excerpt.text, 300)}`))];
}

function findingTable(findings: Finding[]): Table {
  const labels = [...new Set(findings.flatMap(({ tallies }) => tallies.map(({ label }) => label)))];
  const rows = findings.map(({ standing, name, tallies, tags }) => {
    const figures = labels.map((wanted) => {
      const tally = tallies.find(({ label }) => label === wanted)?.tally;
      if (!tally) return missing;
      const measured = tally.rate === null ? missing : `${rateText(tally)}, ${intervalText(tally.interval)}`;
      return [measured, unjudgedText(tally)].filter(Boolean).join('; ');
    });
    return [name, `${standing.symbol} ${standing.label}`, ...figures, tags.join(', ')].map((text) => ({ text }));
  });
  const heads = labels.map((label) => label[0]!.toUpperCase() + label.slice(1));
  return {
    title: 'All checks',
    columns: ['Check', 'Verdict', ...heads, 'Remarks'],
    rows,
    notes: ['Each figure: the rate, passed over judged trials, and the 95% interval.'],
  };
}

function tableBlocks({ title, columns, rows, notes }: Table, most: number): string[] {
  const line = (texts: string[]): string => `| ${texts.map((text) => plain(clip(text, 200))).join(' | ')} |`;
  const body = rows.slice(0, most).map((row) => line(row.map(({ text }) => text)));
  const cut = rows.length > most ? [`And ${count(rows.length - most, 'more row')} in summary.html.`] : [];
  return [
    `### ${title}`,
    [line(columns), `|${' --- |'.repeat(columns.length)}`, ...body].join('\n'),
    ...[...cut, ...notes.slice(0, most)].map(plain),
  ];
}
