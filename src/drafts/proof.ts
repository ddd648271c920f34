import { gradeHistory } from '../audit/history.js';
import { resultsOf } from '../audit/results.js';
import type { GradedWork } from '../audit/types.js';
import type { InstructionFile } from '../instructions/types.js';
import type { Check } from '../suite/types.js';
import { hadOccasion } from './jobs/occasions.js';

interface Count {
  exercised: number;
  passed: number;
}

/** A proof says how a check fared on the repo's recent commits, since its rule was written. */
export interface Proof extends Count {
  /** These may be shown to an agent, so they never come from a conversation. */
  violations: { text: string }[];
  conversations?: Count;
  /** This counts the commits and conversations that are older than the rule. */
  beforeRule?: Count;
}

/** Grades recent history with these checks, and gives each one's result by its id. It calls no agent. */
export type Prove = (checks: Check[]) => Promise<Record<string, Proof>>;

const COMMITS_READ = 200;
const DAYS_OF_CONVERSATIONS = 30;

export function proveOnHistory(root: string, documents: readonly InstructionFile[], signal?: AbortSignal): Prove {
  return async (checks) => {
    const since = Date.now() - DAYS_OF_CONVERSATIONS * 86_400_000;
    const { batches, isOlder } = await gradeHistory(
      root,
      documents,
      checks,
      { since, lastCommits: COMMITS_READ },
      signal,
    );
    const works = batches.flatMap((batch) => batch.works);
    const isCommit = ({ source }: GradedWork): boolean => source !== 'conversations';
    const results = await resultsOf(checks, works.filter(isCommit), isOlder, documents);
    const proofs = checks.map((check, index): [string, Proof] => {
      const countOf = (isWanted: (work: GradedWork) => boolean): Count => {
        const grades = works.filter(isWanted).map((work) => work.grades[index]!);
        const passed = grades.filter(({ outcome }) => outcome === 'passed').length;
        return { exercised: grades.filter(hadOccasion).length, passed };
      };
      const proof = {
        ...countOf((work) => isCommit(work) && !isOlder(work, check)),
        violations: results.filter((result) => result.check === check.id).flatMap(({ violations }) => violations),
        conversations: countOf((work) => !isCommit(work) && !isOlder(work, check)),
        beforeRule: countOf((work) => isOlder(work, check)),
      };
      return [check.id, proof];
    });
    return Object.fromEntries(proofs);
  };
}

/** Words a proof as the comment beside its check. No judge is called, so a judged check has no count of passes. */
export function noteOn({ conversations, beforeRule, ...commits }: Proof, { isJudged = false } = {}): string {
  const worded = ({ exercised, passed }: Count): string =>
    `exercised ${exercised}, ${isJudged ? 'not judged' : `passed ${passed}`}`;
  const recent = worded({
    exercised: commits.exercised + (conversations?.exercised ?? 0),
    passed: commits.passed + (conversations?.passed ?? 0),
  });
  return `In recent history: ${recent}.${beforeRule?.exercised ? ` Before the rule: ${worded(beforeRule)}.` : ''}`;
}
