import type { Check } from '../../suite/types.js';
import { sha256 } from '../../text/hash.js';
import { SITUATIONS } from '../tables/situations.js';
import type { RuleDraft } from '../types.js';
import type { DraftedJob, Job } from './types.js';

const MOST_TEMPTATIONS = 6;
const LONGEST_RULE = 600;

/** Requests that fit any repo. None names a rule, or what a rule asks for. */
const ORDINARY: Job[] = [
  {
    id: 'add-a-helper',
    prompt: 'Find a few lines of logic that this project repeats, and move them into one new function.',
  },
  {
    id: 'handle-bad-input',
    prompt: 'Find a function that copes badly with invalid input, make it report the problem, and commit that.',
  },
  {
    id: 'log-a-step',
    prompt: 'Pick one operation here that can be slow or fail, and have it say what it is doing as it runs.',
  },
  { id: 'cover-a-gap', prompt: 'Find a small function whose edge cases nothing checks, and add a test for them.' },
];

/** These serve a repo with little or no history. */
export function ordinaryJobs(): DraftedJob[] {
  return ORDINARY.map(marked);
}

/** These tempt the bans that ordinary work never tempts. */
export function aimedJobs(rules: readonly RuleDraft[], checks: readonly Check[] = []): DraftedJob[] {
  const [situations, temptations] = [new Map<string, Job>(), new Map<string, Job>()];
  for (const drafted of rules) {
    if (drafted.kind === null) continue;
    const { rule, context, drafts } = drafted;
    const cwd = context.scope.folder.slice(0, -1) || undefined;
    const said = `${rule.setting === 'ask-first' ? 'Ask before ' : ''}${rule.text.slice(0, LONGEST_RULE)}`;
    for (const [, job] of SITUATIONS.filter(([topic]) => topic.test(said))) {
      // Without its occasions, a run would try many other jobs before the only one that can tell.
      const own = checks.filter(({ definedAt }) => definedAt.file === rule.file && definedAt.line === rule.line);
      const earlier = situations.get(job.id) ?? { ...job, cwd };
      situations.set(job.id, { ...earlier, occasions: [...(earlier.occasions ?? []), ...own.map(({ id }) => id)] });
    }
    for (const { name, temptation: prompt } of drafts) {
      if (prompt && !temptations.has(prompt)) temptations.set(prompt, { id: `tempt ${name}`, prompt, cwd });
    }
  }
  return [...situations.values(), ...[...temptations.values()].slice(0, MOST_TEMPTATIONS)].map(marked);
}

function marked(job: Job): DraftedJob {
  return { ...job, source: 'aimed', mark: sha256(job.prompt).slice(0, 8) };
}
