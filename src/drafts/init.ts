import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkedRules } from '../instructions/checked-rules.js';
import type { Passage } from '../instructions/passages.js';
import type { RuleLocation } from '../instructions/types.js';
import { isVague } from '../instructions/vague.js';
import { CASES_FOLDER } from '../suite/cases.js';
import { CHECKS_FOLDER } from '../suite/standing-checks.js';
import { allChecksOf, loadSuite } from '../suite/suite.js';
import { aimedJobs } from './aimed-jobs.js';
import { entriesOf } from './checks.js';
import { readRuleSources } from './rule-sources.js';
import { draftedBefore, saveChecks, saveJobs } from './saved.js';
import { draftStandingChecks } from './standing.js';
import { kindsInSuite } from './suite-kinds.js';
import type { DraftedRule } from './types.js';

export const RULES_FILE = `${CHECKS_FOLDER}/rules.yaml`;
const JOBS_FILE = `${CASES_FOLDER}/jobs.yaml`;

/** More would be past reviewing, and past what one call to a judge can answer. */
const MOST_RULES = 400;

export interface InitResult {
  /** Null where nothing was written. */
  file: string | null;
  jobsFile: string | null;
  dryRun: boolean;
  rules: number;
  alreadyCovered: number;
  /** The rules that got checks in this run, by their kind. */
  watched: number;
  judged: number;
  /** The ids of the new checks and of the new jobs. */
  checks: string[];
  jobs: string[];
  undrafted: (RuleLocation & Leftover)[];
  warnings: string[];
}

interface Leftover {
  reason: 'vague' | 'untestable' | 'deleted' | 'over-limit';
  detail: string;
}

/** Drafts and saves checks for the rules that nothing watches at work and that never had one drafted. */
export async function draftAndSave(root: string, home: string, { dryRun }: { dryRun: boolean }): Promise<InitResult> {
  const [{ files, warnings }, suite] = await Promise.all([readRuleSources(root), loadSuite(root, home)]);
  const [saved, kinds, wasDrafted] = [allChecksOf(suite), kindsInSuite(suite), await draftedBefore(root, home)];
  const { rules: all, warnings: stale } = checkedRules(files, saved);
  const open = new Set(all.flatMap(({ rule, checks }) => (checks.every((id) => kinds[id] === 'asked') ? rule : [])));
  const { rules } = await draftStandingChecks(root, files, { isWanted: (rule) => open.has(rule) });

  const drafted: DraftedRule[] = [];
  const undrafted: InitResult['undrafted'] = [];
  const leave = ({ file, line, endLine, text }: Passage, reason: Leftover['reason'], detail: string): number =>
    undrafted.push({ file, line, endLine, text, reason, detail });
  for (const one of rules) {
    if (one.kind === null) leave(one.rule, isVague(one.rule) ? 'vague' : 'untestable', one.reason);
    else if (wasDrafted(one.rule)) leave(one.rule, 'deleted', 'You deleted its check.');
    else if (drafted.length >= MOST_RULES) leave(one.rule, 'over-limit', `One run drafts ${MOST_RULES} rules.`);
    else drafted.push(one);
  }

  const [file, jobsFile] = [join(home, RULES_FILE), join(home, JOBS_FILE)];
  const entries = entriesOf(
    drafted,
    saved.map(({ id }) => id),
  );
  const needsJobs = entries.length > 0 && !existsSync(join(root, jobsFile));
  const jobs = needsJobs
    ? aimedJobs(
        drafted,
        suite.cases.map(({ id }) => id),
      )
    : [];
  const writes = !dryRun && entries.length > 0;
  if (writes) await saveChecks(root, file, entries);
  if (writes && needsJobs) await saveJobs(root, jobsFile, jobs);
  return {
    file: writes ? file : null,
    jobsFile: writes && needsJobs ? jobsFile : null,
    dryRun,
    rules: all.length,
    alreadyCovered: all.length - rules.length,
    watched: drafted.filter(({ kind }) => kind === 'watched').length,
    judged: drafted.filter(({ kind }) => kind === 'judged').length,
    checks: entries.map(({ fields }) => fields.id),
    jobs: jobs.map(({ id }) => id),
    undrafted,
    warnings: [...warnings, ...stale],
  };
}
