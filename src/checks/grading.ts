import type { Evidence } from '../evidence/evidence.js';
import type { Moment } from '../evidence/moment.js';
import type { Excerpt } from '../evidence/results.js';
import type { ShellCommand } from '../shell/parse.js';
import type { Condition } from '../suite/types.js';
import type { Decision } from './decision.js';
import type { Graders } from './graders.js';
import type { Timeline } from './timeline.js';

/** An item is one thing that a matcher is tried on. */
export interface Item extends Excerpt {
  /** `paths` and `glob` are tried on these. A read has two if the shell's folder is uncertain. */
  paths?: string[];
  /** A command, a read or an edit has this position among all the agent's steps. */
  step?: number;
  command?: ShellCommand;
  /** The agent tried it and was refused. That breaks a ban, and fulfils no duty. */
  isAttempt?: boolean;
  /** A package script or a git hook says that it ran this. That may fulfil a duty, and breaks no ban. */
  isIndirect?: boolean;
  /** The item stands for any tests and linters that a git hook ran. */
  isHook?: boolean;
  /** This says whether a command or a shell line succeeded, if that is known. */
  ok?: boolean;
  /** This says why the item may not belong in the list. Such an item can prevent a verdict, but never decide one. */
  doubt?: string;
  /** Added lines are part of this finished file or code block. */
  document?: CodeDocument;
}

export interface CodeDocument {
  /** This is a file's extension or else its name, or a code block's label, which may be empty. */
  label: string;
  content: string | undefined;
  /** `content` starts at this line, counted as the item's lines are. */
  firstLine: number;
  /** `content` is only a part of the file, at an unknown position. */
  isFragment?: boolean;
}

/** This is the state of grading one piece of work: its evidence, and what has been worked out from it. */
export interface Grading {
  evidence: Evidence;
  /** A check is not exercised if a grader that it needs is missing. */
  graders: Partial<Graders>;
  timeline: Timeline;
  /** While a check is tried at an occasion, only the work up to this step counts. */
  upTo?: number;
  /** A standing check is being decided, so code that a reply shows does not count as written. */
  isStanding?: boolean;
  /** Only what was done at these moments can break a rule or bring its occasion. The rest may still fulfil a duty. */
  counts: (moment: Moment | undefined) => boolean;
  addedLines: Item[];
  fencedCode: Item[];
  /** This caches the results of slow matchers, each under a key of the matcher's choice. */
  fetched: Map<unknown, unknown>;
}

/** A matcher is asked whether any item of its scope matches. */
export interface Scope {
  items: readonly Item[];
  condition: Condition;
  grading: Grading;
  /** This result of the matcher would fail the check. It is not set inside a `when` or a `where`. */
  failsOn?: 'yes' | 'no';
}

/**
 * Returns a pending decision until `work` has run, and then the decision made from its result. It runs once for a key.
 */
export function fetchOnce<Result>(
  fetched: Map<unknown, unknown>,
  { key, cost, work }: { key: unknown; cost: 'parse' | 'command'; work: () => Promise<Result> },
  use: (result: Result) => Decision,
): Decision {
  if (fetched.has(key)) return use(fetched.get(key) as Result);
  const fetch = async (): Promise<void> => {
    if (!fetched.has(key)) fetched.set(key, await work());
  };
  return { kind: 'pending', needs: [{ cost, fetch }] };
}
