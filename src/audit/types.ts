import type { Kind } from '../checks/kind.js';
import type { StoredInstructions } from '../conversations/types.js';
import type { Lacked, Loss } from '../delivery/types.js';
import type { Evidence } from '../evidence/evidence.js';
import type { Moment } from '../evidence/moment.js';
import type { Outcome } from '../evidence/results.js';
import type { Tally } from '../experiments/types.js';
import type { RuleLocation } from '../instructions/types.js';
import type { Step } from '../checks/steps.js';

export const SOURCES = ['conversations', 'agent-commits', 'other-commits', 'diff'] as const;

export type WorkSource = (typeof SOURCES)[number];

/** This is what is known of one conversation, commit or diff, apart from what was done in it. */
export interface Work {
  source: WorkSource;
  id: string;
  /** Milliseconds since 1970. For a commit, both are the time at which it was written. */
  startedAt: number;
  endedAt: number;
  agent?: string;
  model?: string;
  /** This command shows it again. */
  reopen?: string;
  toolCalls?: number;
  instructions?: StoredInstructions[];
}

export interface WorkWithEvidence {
  work: Work;
  evidence: Evidence;
  /** These are the evidence's steps, where they have been worked out already. */
  steps?: Step[];
  given?: Given[];
}

/** A model got this text as a prompt, or from its CLI. */
export interface Given extends Pick<Moment, 'actor' | 'afterCompaction'> {
  text: string;
  time: number;
  isSystemPrompt?: boolean;
}

export interface GradedWork extends Work {
  /** Grades are in the order of the checks. */
  grades: Grade[];
}

export interface Grade {
  outcome: Outcome;
  /** This says why it was not exercised, where the occasion did arise. */
  reason?: string;
  needsJudge?: true;
  occasions?: { passed: number; failed: number };
  /** This says whether the check held under each circumstance in which the work had an occasion. */
  circumstances?: (Circumstance & { passed: boolean })[];
  violation?: Violation;
}

export const CONTEXT_BANDS = ['under 50k', '50k to 100k', '100k to 150k', 'over 150k'];

export interface Circumstance {
  by: 'agent' | 'context' | 'compaction' | 'actor';
  value: string;
}

export interface Violation {
  /** This is the id of the conversation or the commit. */
  id: string;
  /** The time is in ISO format. */
  at: string;
  /** This is the offending line, or what was wanted and missing. */
  text: string;
  file?: string;
  line?: number;
  agent?: string;
  model?: string;
  subagent?: string;
  /** It followed this message of the user's, counted from 1. */
  turn?: number;
  /** This is the user's latest message at the time, or the commit's subject. */
  request?: string;
  /** These words of the user's seem to ask for the forbidden thing. */
  askedFor?: string;
  /** The stored conversation shows that whoever broke the rule did not have it. */
  lacked?: Loss;
  reopen?: string;
}

export interface UnreadableFile {
  file: string;
  reason: string;
}

export interface AuditResult {
  check: string;
  kind: Kind;
  source: WorkSource;
  rule: RuleLocation | null;
  /** It counts the conversations or commits that are newer than the rule. */
  tally: Tally;
  occasions: { passed: number; failed: number };
  /** This counts work that is older than the rule, which is never a violation. */
  beforeRule: Tally;
  /** The latest comes first. */
  violations: Violation[];
  /** It counts the conversations in which only actors that lacked the rule broke it. */
  lacked?: Lacked;
  breakdown: (Circumstance & { passed: number; failed: number })[];
  /** This is the most common reason why work that had an occasion could not be graded. */
  unknown?: { count: number; reason: string };
}
