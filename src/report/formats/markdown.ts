import { formatPlace } from '../../errors.js';
import { clip, clipLine } from '../../text/clip.js';
import { inert } from '../../text/terminal.js';
import { changeFirst, type Finding } from '../view/findings.js';
import { count, intervalText, missing, rateText, unjudgedText } from '../view/numbers.js';
import type { Table } from '../view/tables.js';
import { headlineOf, type View } from '../view/view.js';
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
  const { findings, offers = [] } = view;
  const pressing = changeFirst(findings).slice(0, Math.min(5, most));
  const rest = findings.filter((finding) => !pressing.includes(finding));
  return [
    `## agents-bench ${view.mode}${view.simulated ? ' (simulated)' : ''}`,
    `**${plain(headlineOf(view))}**`,
    [...view.facts, `run ${view.run}`].map(plain).join(' · '),
    view.notes
      .slice(0, most)
      .map((note) => `> - ${prose(note)}`)
      .join('\n'),
    ...(pressing.length > 0 ? ['### Change first', ...pressing.flatMap(adviceBlocks)] : []),
    ...[...(findings.length > 0 ? [findingTable(findings)] : []), ...view.tables].flatMap((table) =>
      tableBlocks(table, most),
    ),
    ...offers.flatMap(({ file, text, content }) => [`### ${file}`, prose(text), codeBlock(inert(clip(content, 5000)))]),
    ...(rest.length > 0
      ? [
          `<details><summary>Advice for ${count(Math.min(rest.length, most), `${pressing.length > 0 ? 'other ' : ''}check`)}</summary>`,
          ...rest.slice(0, most).flatMap(adviceBlocks),
          '</details>',
        ]
      : []),
  ];
}

function adviceBlocks({
  standing,
  name,
  rule,
  conflicts = [],
  advice,
  details,
  failures: [failure],
}: Finding): string[] {
  const quote = rule ? ` at ${plain(formatPlace(rule))}: “${plain(clipLine(rule.text, 120))}”` : '';
  const against = conflicts.map(({ text }) => ` against “${plain(clipLine(text, 120))}”`).join(' and');
  const more = details.map(({ label, text }) => ` ${plain(`${label}: ${text}`)}.`).join('');
  const blocks = [`**${standing.symbol} ${plain(name)}**${quote}${against}\\\n${prose(advice)}${more}`];
  if (!failure || standing.tone === 'good') return blocks;
  const lines = [
    `${formatPlace({ file: failure.place, line: failure.line })}, ${failure.source}`,
    clip(failure.text, 300),
    ...(failure.details ?? []).map(({ label, text }) => `${label}: ${clipLine(text, 300)}`),
  ];
  return [...blocks, codeBlock(inert(lines.join('\n')))];
}

function findingTable(findings: Finding[]): Table {
  const labels = [...new Set(findings.flatMap(({ rates }) => rates.map(({ label }) => label)))];
  const rows = findings.map(({ standing, name, rates, tags }) => {
    const figures = labels.map((wanted) => {
      const tally = rates.find(({ label }) => label === wanted)?.tally;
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
