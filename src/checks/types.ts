import type { Transcript } from '../agents/types.js';
import type { Commit, FileChange } from '../workspace/types.js';

/** What a trial left. */
export interface Evidence extends Transcript {
  /** The case's wording, without padding. */
  prompt: string;
  /** Where the agent started, from the repo root. */
  cwd: string;
  /** The repo root as the agent saw it, for reading absolute paths in its commands. */
  root: string;
  files: FileChange[];
  commits: Commit[];
  patch: string;
  unpatched?: true;
}

export type Outcome = 'passed' | 'failed' | 'notExercised' | 'outage';

export interface CheckResult {
  outcome: Outcome;
  /** The matched text; for a `must` that failed, what was there instead. */
  excerpt?: Excerpt;
  /** Why it was not exercised, or what the outage was. */
  reason?: string;
  modelJudged?: true;
}

export interface Excerpt {
  text: string;
  /** `answer`, `commands`, `commits`, or a path. */
  place: string;
  line?: number;
}

/** The two kinds of grading that need more than evidence. The runner provides them. */
export interface Graders {
  /** Runs a shell command on the finished tree. `code` is null after a timeout, or where it could not start. */
  run(command: string): Promise<{ code: number | null; output: string }>;
  /** One call of a fresh agent. Null where no reply could be had. */
  judge(prompt: string): Promise<string | null>;
}
