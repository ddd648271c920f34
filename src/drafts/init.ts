import { join } from 'node:path';
import { needsJudge } from '../checks/needs.js';
import { checkedRules } from '../instructions/checked-rules.js';
import type { Passage } from '../instructions/passages.js';
import type { RuleLocation } from '../instructions/types.js';
import { isVague } from '../instructions/vague.js';
import { CHECKS_FOLDER } from '../suite/standing-checks.js';
import { allChecksOf, loadSuite } from '../suite/suite.js';
import { checkOf, type Entry, entriesOf } from './checks.js';
import { draftJobs } from './jobs/jobs.js';
import { jobMarks, JOBS_FILE, saveJobs } from './jobs/saved.js';
import { noteOn, type Prove, proveOnHistory } from './proof.js';
import { readRuleSources } from './rule-sources.js';
import { draftedBefore, saveChecks } from './saved.js';
import { draftStandingChecks } from './standing.js';
import { kindsInSuite } from './suite-kinds.js';
import type { DraftedRule } from './types.js';

export const RULES_FILE = `${CHECKS_FOLDER}/rules.yaml`;

/** Nobody could review more rules than this, and one call to a judge could not answer them. */
const MOST_RULES = 400;

export interface InitResult {
  /** This is null if nothing was written. */
  file: string | null;
  jobsFile: string | null;
  dryRun: boolean;
  rules: number;
  alreadyCovered: number;
  /** These count the rules that got checks in this run, by their kind. */
  watched: number;
  judged: number;
  /** These are the ids of the new checks and of the new jobs. */
  checks: string[];
  jobs: string[];
  /** So many of the new jobs were worded from commits. */
  jobsFromCommits: number;
  /** These are the prompts of the new jobs that came from the user's conversations. */
  requests: string[];
  undrafted: (RuleLocation & Leftover)[];
  warnings: string[];
}

interface Leftover {
  reason: 'vague' | 'untestable' | 'deleted' | 'over-limit';
  detail: string;
}

interface InitOptions {
  dryRun: boolean;
  /** If this is given, the user's past requests become jobs too, provided that it approves of them. */
  approveRequests?(prompts: string[]): Promise<boolean>;
}

/** Drafts and saves checks for the rules that nothing watches at work and that never had one drafted, and jobs. */
export async function draftAndSave(
  root: string,
  home: string,
  { dryRun, approveRequests }: InitOptions,
): Promise<InitResult> {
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
  const checks = [...suite.standing, ...entries.map(checkOf)];
  const request = {
    root,
    home,
    files,
    checks,
    rules: drafted,
    saved: suite.cases,
    marks: await jobMarks(root, jobsFile),
  };
  const { jobs: offered, updates } = await draftJobs({ ...request, withRequests: approveRequests !== undefined });
  const requests = offered.filter(({ source }) => source === 'request').map(({ prompt }) => prompt);
  const isApproved = (await approveRequests?.(requests)) ?? false;
  const jobs = offered.filter(({ source }) => isApproved || source !== 'request');

  const [writes, writesJobs] = [!dryRun && entries.length > 0, !dryRun && jobs.length + updates.size > 0];
  if (writes) await saveChecks(root, file, await withProofs(entries, proveOnHistory(root, files)));
  if (writesJobs) await saveJobs(root, jobsFile, { jobs, updates });
  return {
    file: writes ? file : null,
    jobsFile: writesJobs ? jobsFile : null,
    dryRun,
    rules: all.length,
    alreadyCovered: all.length - rules.length,
    watched: drafted.filter(({ kind }) => kind === 'watched').length,
    judged: drafted.filter(({ kind }) => kind === 'judged').length,
    checks: entries.map(({ fields }) => fields.id),
    jobs: jobs.map(({ id }) => id),
    jobsFromCommits: jobs.filter(({ source }) => source === 'commit').length,
    requests: isApproved ? requests : [],
    undrafted,
    warnings: [...warnings, ...stale],
  };
}

/** Brings the occasions of the saved jobs in line with the saved checks. */
export async function updateOccasions(root: string, home: string): Promise<void> {
  const file = join(home, JOBS_FILE);
  const [{ files }, suite, marks] = await Promise.all([
    readRuleSources(root),
    loadSuite(root, home),
    jobMarks(root, file),
  ]);
  const { updates } = await draftJobs({
    root,
    home,
    files,
    checks: suite.standing,
    rules: [],
    saved: suite.cases,
    marks,
  });
  if (updates.size > 0) await saveJobs(root, file, { jobs: [], updates });
}

async function withProofs(entries: Entry[], prove: Prove): Promise<Entry[]> {
  const checks = entries.map(checkOf);
  const proofs = await prove(checks);
  return entries.map((entry, index) => {
    const proof = noteOn(proofs[entry.fields.id]!, { isJudged: needsJudge(checks[index]!) });
    return { ...entry, note: entry.note ? `${entry.note} ${proof}` : proof };
  });
}
