import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { AuditResult, WorkSource } from '../audit/types.js';
import { comparable } from '../instructions/locate.js';
import { SUMMARY_FILE } from '../ledger/layout.js';
import { hasPlan, runFoldersIn } from '../ledger/locate.js';
import { unlessDamaged } from '../ledger/read.js';
import type { Run } from '../ledger/types.js';
import { judgedIn } from '../stats/count.js';
import { groupBy } from '../text/group-by.js';
import type { RuleCell } from './view/findings.js';
import { rateText } from './view/numbers.js';
import { symbols } from './view/standings.js';

const AUDITS_READ = 10;

export const SOURCE_LABELS: Record<WorkSource, string> = {
  conversations: 'conversations',
  'agent-commits': "agents' commits",
  'other-commits': "others' commits",
  diff: 'this change',
};

/** Gives what the newest audit of a rule found with one check, a result for each source. */
export type PastWork = (rule: string | undefined, check: string) => AuditResult[];

/** Reads the audits that are stored beside a run. A rule is known by its words, since ids and lines may change. */
export function pastWorkBeside({ folder, plan }: Run): PastWork {
  const isSimulated = plan.agents.some(({ simulated }) => simulated);
  const audits = runFoldersIn(dirname(folder))
    .filter((other) => !hasPlan(other))
    .slice(-AUDITS_READ)
    .flatMap((other) => unlessDamaged(() => JSON.parse(readFileSync(join(other, SUMMARY_FILE), 'utf8'))) ?? [])
    .filter(({ mode, simulated, results }) => mode === 'audit' && simulated === isSimulated && Array.isArray(results));
  const byRule = new Map(
    audits.flatMap(({ results }: { results: AuditResult[] }) => {
      const graded = results.filter(({ source, rule, tally }) => source !== 'diff' && rule && judgedIn(tally) > 0);
      return [...groupBy(graded, ({ rule }) => comparable(rule!.text))];
    }),
  );
  return (rule, id) => {
    const byCheck = groupBy((rule && byRule.get(comparable(rule))) || [], ({ check }) => check);
    return byCheck.get(id) ?? [...byCheck.values()][0] ?? [];
  };
}

/** Returns the result that speaks of the agents, and one with a violation if there is any. */
export function agentsResultIn(results: readonly AuditResult[]): AuditResult | undefined {
  const graded = results.filter(({ source, tally }) => source !== 'other-commits' && judgedIn(tally) > 0);
  return graded.find(({ tally }) => tally.failed > 0) ?? graded[0];
}

export function pastWorkCell(column: string, { tally }: AuditResult): RuleCell {
  const tone = tally.failed > 0 ? 'bad' : 'good';
  return {
    column,
    tone,
    text: `${symbols[tone]} followed ${rateText(tally)}`,
    brief: `${symbols[tone]} ${rateText(tally)}`,
  };
}
