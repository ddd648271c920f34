import type { Transcript } from '../agents/types.js';
import type { Action } from '../evidence/actions.js';
import type { Changes } from '../workspace/types.js';

/** What a trial left. */
export interface Evidence extends Transcript, Changes {
  /** Missing in the evidence of release 0.1.0, which has no times, exit statuses, skills or names of tools. */
  version?: 2;
  /** The case's wording, without padding. */
  prompt: string;
  /** Where the agent started, from the repo root. */
  cwd: string;
  /** The repo root as the agent saw it, for reading absolute paths in its commands. */
  root: string;
}

export type Outcome = 'passed' | 'failed' | 'notExercised' | 'outage';

export interface CheckResult {
  outcome: Outcome;
  /** The matched text; for a `must` that failed, what was there instead. */
  excerpt?: Excerpt;
  /** Why it was not exercised, or what the outage was. */
  reason?: string;
  modelJudged?: true;
  /** For a check with `at`: how often it was tried. */
  occasions?: { passed: number; failed: number };
}

export interface Excerpt {
  text: string;
  /** `answer`, `commands`, `commits`, or a path. */
  place: string;
  line?: number;
  /** Nothing matched, so no line of the evidence is to blame. */
  isMissing?: true;
  /** Of the action that it comes from. */
  moment?: Pick<Action, 'startedAt' | 'turn' | 'actor' | 'context'>;
}

/** The two kinds of grading that need more than evidence. The runner provides them. */
export interface Graders {
  /** Runs a shell command on the finished tree. `code` is null after a timeout, or where it could not start. */
  run(command: string): Promise<{ code: number | null; output: string }>;
  /** One call of a fresh agent. Null where no reply could be had. */
  judge(prompt: string): Promise<string | null>;
}
