/** Trials and audits share this advice. The causes are listed in the order in which they are tried. */
import type { Lacked } from '../../delivery/types.js';
import { formatPlace } from '../../errors.js';
import type { Problem } from '../../instructions/problem.js';
import type { RuleLocation } from '../../instructions/types.js';
import { type Count, judgedIn, rateOf } from '../../stats/count.js';
import { isRealDrop } from '../../stats/drop.js';
import type { Check } from '../../suite/types.js';
import type { AuditResult } from '../../audit/types.js';
import { CONTEXT_BANDS } from '../../audit/types.js';
import { count, percent } from '../view/numbers.js';
import { type Advice, advice, sentence } from './advice.js';

/** Fewer commits than this say nothing of the maintainers' habits. */
const LEAST_MAINTAINER_COMMITS = 3;

export function contradictedAdvice([problem]: readonly Problem[]): Advice | undefined {
  return problem && advice('contradicted', 'The repo contradicts this rule.', sentence(problem.text), problem.fix);
}

/** A rule cannot be enforced into an actor that never had it. If most failures are of that kind, it must get there first. */
export function deliveryAdvice(lacked: Lacked | undefined, failures: number): Advice | undefined {
  if (!lacked || 2 * lacked.failures < failures) return undefined;
  return advice('deliver', lackedText(lacked, failures), lacked.fix);
}

export function lackedText(lacked: Lacked, failures: number): string {
  return `In ${lacked.failures} of ${count(failures, 'failure')} the agent did not have the rule. ${lacked.reason}`;
}

export function maintainersAdvice(
  commits: Count | undefined,
  { definedAt }: Check,
  rule: RuleLocation | undefined,
): Advice | undefined {
  if (!commits || judgedIn(commits) < LEAST_MAINTAINER_COMMITS || commits.failed <= commits.passed) return undefined;
  return advice(
    'maintainers-break-it',
    `The maintainers break it too, in ${commits.failed} of ${judgedIn(commits)} commits, so the check is wrong or the rule is dead.`,
    `If the commits that the audit shows do keep the rule, correct the check at ${formatPlace(definedAt)}.`,
    `If not, delete the rule${rule ? ` at ${formatPlace(rule)}` : ''}.`,
  );
}

/** Past work shows no cause, so a drop in it only points to the experiment that can. */
export function fadingAdvice(results: readonly AuditResult[], { id }: Check): Advice | undefined {
  const { breakdown = [] } = results.find(({ source }) => source === 'conversations') ?? {};
  const sum = (...values: string[]): Count => {
    const parts = breakdown.filter(({ value }) => values.includes(value));
    const total = (side: keyof Count): number => parts.reduce((all, part) => all + part[side], 0);
    return { passed: total('passed'), failed: total('failed') };
  };
  const splits = [
    {
      early: sum('before any compaction'),
      late: sum('after a compaction'),
      when: ['before a compaction', 'after one'],
      mode: 'compact',
    },
    {
      early: sum(...CONTEXT_BANDS.slice(0, 2)),
      late: sum(...CONTEXT_BANDS.slice(2)),
      when: ['in the first 100k tokens', 'after that'],
      mode: 'work --depths 0,100k',
    },
  ];
  const drop = splits.find(
    ({ early, late }) =>
      judgedIn(early) > 0 && judgedIn(late) > 0 && isRealDrop(early, late, { comparisons: splits.length, fixed: true }),
  );
  if (!drop) return undefined;
  const { early, late, when, mode } = drop;
  return advice(
    'fades',
    `Past conversations followed it ${percent(rateOf(early))} of the time ${when[0]}, and ${percent(rateOf(late))} ${when[1]}.`,
    `To test whether that is the cause, run \`agents-bench decay --mode ${mode} --check ${id}\`.`,
  );
}
