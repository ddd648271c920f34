import type { AuditResult, UnreadableFile } from '../../audit/types.js';
import type { Problem } from '../../instructions/problem.js';
import type { InstructionFile } from '../../instructions/types.js';
import type { Coverage } from '../../report/view/coverage.js';
import type { Check } from '../../suite/types.js';

/** The document of `audit --json`, and of its summary.json. */
export interface AuditSummary {
  format: 1;
  mode: 'audit';
  run: string;
  createdAt: string;
  toolVersion: string;
  /** The work is made up, as in the demo. */
  simulated: boolean;
  /** Which work was graded, in words. */
  selection: string;
  /** The judge's calls. */
  calls: number;
  /** A check counts for its rule only if it graded some work that is newer than the rule. */
  coverage: Coverage;
  notes: string[];
  read: { conversations: number; toolCalls: number; commits: number; unreadable: UnreadableFile[] };
  results: AuditResult[];
}

/** What an audit graded with. It is stored beside the summary, so that the reports can be written again. */
export interface AuditInputs {
  documents: InstructionFile[];
  checks: Check[];
  /** This is the absolute path of `--conversations`, where `save` reads a conversation again. */
  conversations?: string;
  problems?: Problem[];
}

export type Verdict = 'broken' | 'doubted' | 'byOthers' | 'untried' | 'kept';
