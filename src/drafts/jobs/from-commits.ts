import { readCommits } from '../../audit/git/commits.js';
import type { AuditChecks } from '../../audit/grade.js';
import { askCheckout } from '../../checkout.js';
import type { FileChange } from '../../evidence/changes.js';
import type { Case } from '../../suite/types.js';
import { isWithin } from '../../workspace/paths.js';
import { chooseJobs } from './choose.js';
import { readCandidates } from './commits.js';
import { asTrial, needsCommits, occasionsIn } from './occasions.js';
import type { DraftedJob } from './types.js';

export interface JobSetting extends AuditChecks {
  root: string;
  home: string;
  /** These folders have instruction files of their own. */
  nested: string[];
  saved: Case[];
  /** These are the marks of the jobs that were drafted before, whatever became of them. */
  marks: ReadonlySet<string>;
  echoesRule(request: string): boolean;
}

export interface CommitJobs {
  jobs: DraftedJob[];
  /** This maps the id of each saved job that came from a commit to its occasions, by today's checks. */
  savedOccasions: Map<string, string[]>;
  /** This counts the new jobs and those of earlier runs. */
  total: number;
}

export const ASK_TO_COMMIT = 'Commit the change when you are done.';
export const SHORT_ID = 12;
const ENOUGH_JOBS = 30;
const MARK_LENGTH = 8;

export async function jobsFromCommits(setting: JobSetting): Promise<CommitJobs> {
  const { root, home, checks, saved, marks } = setting;
  const { log, candidates } = await readCandidates(root, setting);
  const earlier = log.filter(({ id }) => marks.has(id.slice(0, MARK_LENGTH)));
  const kept = saved.flatMap((job) => {
    const commit = earlier.find(({ parent }) => job.base && parent.startsWith(job.base));
    return commit ? { job, commit } : [];
  });
  const open = candidates.filter(
    ({ commit }) => !earlier.includes(commit) && !saved.some(({ base }) => base && commit.parent.startsWith(base)),
  );
  const commits = [...open, ...kept].map(({ commit }) => commit);
  const { items } = await readCommits(root, commits, true);
  if (items.length === 0) return { jobs: [], savedOccasions: new Map(), total: earlier.length };

  const works = new Map(items.map((item) => [item.work.id, item]));
  const mayCommit = await needsCommits(checks, items[0]!);
  const drafted: DraftedJob[] = [];
  for (const [index, { commit, request }] of open.entries()) {
    const work = works.get(commit.id);
    if (!work) continue;
    const folder = setting.nested.find((one) => holdsAll(one, work.evidence.files)) ?? home;
    if (folder !== '.' && !(await hasFolder(root, commit.parent, folder))) continue;
    // Some jobs ask for no commit, since a rule may be about committing unasked.
    const commits = mayCommit && index % 3 !== 2;
    drafted.push({
      id: request.replace(/^Make this change: /, '').replace(/\b(?:the|an?|to|of|in|for|on|and)\b/g, ''),
      base: commit.parent.slice(0, SHORT_ID),
      cwd: folder === home ? undefined : folder,
      prompt: commits ? `${request} ${ASK_TO_COMMIT}` : request,
      occasions: await occasionsIn(setting, asTrial(work, { commits })),
      source: 'commit',
      mark: commit.id.slice(0, MARK_LENGTH),
    });
  }
  const savedOccasions = new Map<string, string[]>();
  for (const { job, commit } of kept) {
    const work = works.get(commit.id);
    const commits = job.prompts.some((prompt) => prompt.includes(ASK_TO_COMMIT));
    if (work) savedOccasions.set(job.id, await occasionsIn(setting, asTrial(work, { commits })));
  }
  const served = [...savedOccasions.values()].map((occasions) => ({ occasions }));
  // If the user deleted some jobs, checks that lost their occasions by that get no new ones.
  const isPruned = kept.length < earlier.length;
  const room = Math.max(ENOUGH_JOBS - earlier.length, 0);
  const jobs = isPruned && room === 0 ? [] : chooseJobs(drafted, served, room);
  return { jobs, savedOccasions, total: earlier.length + jobs.length };
}

function holdsAll(folder: string, files: FileChange[]): boolean {
  return files.every(({ path }) => isWithin(path, folder));
}

export function hasFolder(root: string, commit: string, folder: string): Promise<boolean> {
  return askCheckout(root, ['ls-tree', '-d', commit, '--', folder]).then((listing) => listing.length > 0);
}
