import { posix } from 'node:path';
import { passagesOf } from '../../instructions/passages.js';
import type { InstructionFile } from '../../instructions/types.js';
import type { Case, Check } from '../../suite/types.js';
import { isWithin } from '../../workspace/paths.js';
import { freeId } from '../checks.js';
import { COMMIT_IT } from '../tables/acts.js';
import type { RuleDraft } from '../types.js';
import { aimedJobs, ordinaryJobs } from './aimed.js';
import { ASK_TO_COMMIT, type JobSetting, jobsFromCommits } from './from-commits.js';
import { jobsFromRequests } from './from-requests.js';
import { echoesOneOf } from './request.js';
import type { DraftedJob, OccasionUpdates } from './types.js';

export interface JobsRequest {
  root: string;
  home: string;
  /** These should come from `withImports`. */
  files: readonly InstructionFile[];
  /** These are all standing checks, saved or not. */
  checks: Check[];
  /** The bans among these rules get aimed jobs. */
  rules: readonly RuleDraft[];
  saved?: Case[];
  /** These are the marks of the jobs that were drafted before. Without them, this is the first time. */
  marks?: ReadonlySet<string>;
  /** If true, the user's stored conversations are a source too. */
  withRequests?: boolean;
}

/** With fewer jobs from history than this, requests that fit any repo are added. */
const FEW_JOBS = 10;

/** Drafts the jobs that the suite lacks. It calls no model and writes nothing. */
export async function draftJobs(request: JobsRequest): Promise<{ jobs: DraftedJob[]; updates: OccasionUpdates }> {
  if (request.checks.length === 0) return { jobs: [], updates: new Map() };
  const setting = settingOf(request);
  const { saved, marks } = setting;
  const history = await jobsFromCommits(setting);
  const requests = request.withRequests ? await jobsFromRequests(setting) : [];
  const prompts = [...saved.flatMap((job) => job.prompts), ...history.jobs.map(({ prompt }) => prompt)];
  const asksToCommit = prompts.some((prompt) => prompt.includes(ASK_TO_COMMIT));
  const aimed = [
    ...(!request.marks && history.total < FEW_JOBS ? ordinaryJobs() : []),
    ...aimedJobs(request.rules, request.checks),
  ]
    .filter(({ prompt, mark }) => !marks.has(mark) && !prompts.includes(prompt))
    .filter(({ prompt }) => !asksToCommit || prompt !== COMMIT_IT);

  // A check that every job exercises says nothing about which job to run, and would fill the file.
  const listed = new Set(saved.flatMap(({ occasions = [] }) => occasions));
  const all = [...history.savedOccasions.values(), ...[...history.jobs, ...requests].map((job) => job.occasions!)];
  const isTelling = (id: string): boolean => listed.has(id) || all.some((occasions) => !occasions.includes(id));
  const updates: OccasionUpdates = new Map();
  for (const { id, occasions } of saved) {
    const found = history.savedOccasions.get(id);
    if (!occasions || !found) continue;
    const stay = occasions.filter((check) => request.checks.some((one) => one.id === check));
    const added = found.filter((check) => !listed.has(check) && isTelling(check));
    if (stay.length < occasions.length || added.length > 0) updates.set(id, [...stay, ...added]);
  }
  const ids = new Set(saved.map(({ id }) => id));
  const jobs = [...history.jobs, ...requests, ...aimed].map((job) => ({
    ...job,
    id: freeId(job.id, ids),
    occasions: job.source === 'aimed' ? job.occasions : job.occasions?.filter(isTelling),
  }));
  return { jobs, updates };
}

function settingOf({ root, home, files, checks, saved = [], marks = new Set() }: JobsRequest): JobSetting {
  const rules = files.flatMap(passagesOf).filter(({ role }) => role === 'rule');
  const folders = files.filter(({ importedBy }) => !importedBy).map(({ path }) => posix.dirname(path));
  return {
    root,
    home,
    checks,
    saved,
    marks,
    documents: files.map(({ path }) => path),
    // The deepest folder comes first.
    nested: folders
      .filter((one) => one !== '.' && (home === '.' || isWithin(one, home)))
      .sort()
      .reverse(),
    echoesRule: echoesOneOf(rules.map(({ text }) => text)),
  };
}
