import { readBatch } from '../../audit/batches.js';
import { findConversations } from '../../audit/conversations/stores.js';
import { headAt } from '../../audit/origin.js';
import { readRepoFacts, RepoLayout } from '../../audit/repo-layout.js';
import { withoutSecrets } from '../../audit/secrets.js';
import { sha256 } from '../../text/hash.js';
import { isWithin } from '../../workspace/paths.js';
import { chooseJobs } from './choose.js';
import { hasFolder, type JobSetting, SHORT_ID } from './from-commits.js';
import { occasionsIn } from './occasions.js';
import { isSafeToAsk, NEEDS_MORE } from './request.js';
import type { DraftedJob } from './types.js';

const DAYS_READ = 90;
const MOST_REQUESTS = 15;
const LENGTH = { least: 25, most: 1000 };

/** Makes jobs of the first messages of this repo's conversations, where those led to a change. */
export async function jobsFromRequests(setting: JobSetting): Promise<DraftedJob[]> {
  const { root, home, marks } = setting;
  const since = Date.now() - DAYS_READ * 86_400_000;
  const repo = await readRepoFacts(root);
  const layout = new RepoLayout(repo);
  const scope = { ...setting, repo, since, takesAll: false };
  const byMark = new Map<string, DraftedJob>();
  for (const files of (await findConversations(layout, { since })).groups) {
    for (const item of (await readBatch({ files }, scope, layout)).items) {
      const { work, evidence } = item;
      const prompt = evidence.prompt.replaceAll(`${evidence.root}/`, '').trim();
      const isAtHome = evidence.files.some(({ path }) => home === '.' || isWithin(path, home));
      if (!isAtHome || !(await isFit(prompt, setting))) continue;
      const base = await headAt(root, work.startedAt);
      if (!base || (home !== '.' && !(await hasFolder(root, base, home)))) continue;
      const [mark, occasions] = [sha256(prompt).slice(0, 8), await occasionsIn(setting, item)];
      byMark.set(mark, { id: prompt, base: base.slice(0, SHORT_ID), prompt, occasions, source: 'request', mark });
    }
  }
  return chooseJobs([...byMark.values()], [], MOST_REQUESTS).filter(({ mark }) => !marks.has(mark));
}

/** A message with a secret is left out whole, because the scanner may have found only a part of it. */
async function isFit(prompt: string, { echoesRule }: JobSetting): Promise<boolean> {
  if (prompt.length < LENGTH.least || prompt.length > LENGTH.most || NEEDS_MORE.test(prompt)) return false;
  return isSafeToAsk(prompt) && !echoesRule(prompt) && (await withoutSecrets([prompt]))[0] === prompt;
}
