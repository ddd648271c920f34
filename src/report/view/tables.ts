import { clipLine } from '../../text/clip.js';
import { groupBy } from '../../text/group-by.js';
import type { Summary, SummaryOf } from '../types.js';
import { findingsOf } from './findings.js';
import { missing, percent, points, rateText } from './numbers.js';
import { symbols, type Tone } from './standings.js';
import { taskTables } from './task-tables.js';

/** Plain text, which each view escapes and lays out in its own way. */
export interface Table {
  title: string;
  columns: string[];
  rows: Cell[][];
  /** Sentences to show under it. */
  notes: string[];
}

export interface Cell {
  text: string;
  tone?: Tone;
}

/** The tables that a run has besides its findings: the leaderboard, rule by agent, decay by rule type. */
export function tablesOf(summary: Summary): Table[] {
  if (summary.mode === 'tasks') return taskTables(summary);
  return [
    ...(summary.agents.length > 1 ? [ruleByAgent(summary)] : []),
    ...(summary.mode === 'decay' ? [decayByType(summary)] : []),
    ...(summary.mode === 'improve' ? rewriteTables(summary) : []),
  ];
}

function ruleByAgent(summary: Summary): Table {
  const findings = findingsOf(summary);
  const rows = [...groupBy(findings, ({ check }) => check)].map(([check, group]) => [
    { text: check },
    ...summary.agents.map(({ key }): Cell => {
      const finding = group.find(({ agent }) => agent === key);
      if (!finding) return { text: missing };
      const { standing, tags } = finding;
      const rate = finding.rate === null ? '' : ` ${percent(finding.rate)}`;
      const text = `${standing.symbol}${rate} ${standing.label.toLowerCase()}${tags.includes('provisional') ? '*' : ''}`;
      return { text, tone: standing.tone };
    }),
  ]);
  const notes = findings.some(({ tags }) => tags.includes('provisional')) ? ['* Provisional.'] : [];
  return { title: 'Rule by agent', columns: ['Check', ...summary.agents.map(({ key }) => key)], rows, notes };
}

function decayByType({ byType, agents }: SummaryOf<'decay'>): Table {
  const several = agents.length > 1;
  const rows = byType.map(({ agent, type, checks, decaying, meanDrop }) =>
    [
      type,
      ...(several ? [agent] : []),
      `${decaying} of ${checks}`,
      meanDrop === null ? missing : points(-meanDrop),
    ].map((text) => ({ text })),
  );
  const columns = ['Type', ...(several ? ['Agent'] : []), 'Decay', 'Mean change'];
  return { title: 'By rule type', columns, rows, notes: [] };
}

function rewriteTables({ results, rewrites, agents }: SummaryOf<'improve'>): Table[] {
  return results.flatMap((result) => {
    if (!('candidates' in result) || result.candidates.length === 0) return [];
    const fateOf = (arm: string): Cell => {
      if (arm === result.winner) return { text: `${symbols.good} confirmed`, tone: 'good' };
      return { text: arm === result.finalist ? 'not confirmed' : missing };
    };
    return {
      title: `Rewrites tried${agents.length > 1 ? ` (${result.agent})` : ''}`,
      columns: ['Rewrite', 'In the race', 'On fresh trials'],
      rows: result.candidates.map(({ arm, tally }) => [{ text: arm }, { text: rateText(tally) }, fateOf(arm)]),
      notes: result.candidates.map(({ arm }) => `${arm}: ${clipLine(rewrites[arm] ?? '', 400)}`),
    };
  });
}
