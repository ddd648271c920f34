import { UserError } from '../errors.js';
import { groupBy } from '../text/group-by.js';
import type { Suite } from './suite.js';
import type { Case } from './types.js';

/** Plans and ledgers know the pool by this id. */
const POOL_ID = '(jobs)';

/** Returns the cases that have checks of their own, and then one case that tries all standing checks on all jobs. */
export function withPool({ cases, standing }: Suite): Case[] {
  const own = cases.filter(({ checks }) => checks.length > 0);
  const jobs = cases
    .filter(({ checks }) => checks.length === 0)
    .flatMap((job) => job.prompts.map((prompt) => ({ ...job, prompts: [prompt] })));
  if (jobs.length === 0 || standing.length === 0) return own;
  const namesake = cases.find(({ id }) => id === POOL_ID);
  if (namesake) throw new UserError(`The id "${POOL_ID}" is reserved.`, 'Rename the case.', namesake.definedAt);
  return [...own, withJobs({ id: POOL_ID, prompts: [], checks: standing, definedAt: jobs[0]!.definedAt }, jobs)];
}

/** The pool's `cwd` is where most jobs start, which is where the rules must reach the model. */
export function withJobs(pool: Case, jobs: Case[]): Case {
  const [commonest] = [...groupBy(jobs, ({ cwd }) => cwd ?? '').values()].sort((a, b) => b.length - a.length);
  return { ...pool, jobs, prompts: jobs.flatMap(({ prompts }) => prompts), cwd: commonest?.[0]?.cwd };
}

/** Returns what `--case` can name here, which is the case itself or the jobs of the pool. */
export function casesIn(entry: Case): Case[] {
  return entry.jobs ?? [entry];
}

/** Returns the `case` of a verdict, which is null for a standing check. */
export function caseIdOf({ id, jobs }: Case): string | null {
  return jobs ? null : id;
}

/** Returns the id under which a verdict's trials are stored. */
export function subjectOf(verdict: { case: string | null }): string {
  return verdict.case ?? POOL_ID;
}
