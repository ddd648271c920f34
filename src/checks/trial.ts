import type { Evidence } from '../evidence/evidence.js';
import type { Moment } from '../evidence/moment.js';
import type { Excerpt } from '../evidence/results.js';
import type { ShellCommand } from '../shell/parse.js';
import type { Condition } from '../suite/types.js';
import type { Finding } from './finding.js';
import type { Graders } from './graders.js';
import type { Timeline } from './timeline.js';

/** One thing that a matcher is tried on. */
export interface Item extends Excerpt {
  /** What `paths` and `glob` look at. A read has two where the shell's folder is in doubt. */
  paths?: string[];
  /** Of a command, a read or an edit: its position among all that the agent did. */
  step?: number;
  command?: ShellCommand;
  /** The agent tried it and was refused. That breaks a ban, and fulfils no duty. */
  isAttempt?: boolean;
  /** A package script or a git hook says that it ran this. That may fulfil a duty, and breaks no ban. */
  isIndirect?: boolean;
  /** It stands for whatever tests and linters a git hook ran. */
  isHook?: boolean;
  /** Of a command or a line: whether it succeeded, where that is known. */
  ok?: boolean;
  /** Why it may not belong among the items. It can then keep a check from a verdict, but never decide one. */
  doubt?: string;
  /** Of added lines: the whole finished file, or code block, that they are part of. */
  document?: CodeDocument;
}

export interface CodeDocument {
  /** A file's extension or else its name, or a code block's label, which may be empty. */
  label: string;
  content: string | undefined;
  /** The item line at which `content` starts. */
  firstLine: number;
  /** `content` is only a part of the file, and it is unknown which. */
  isFragment?: boolean;
}

/** A trial while it is being graded: its evidence, and what has been worked out from it. */
export interface Trial {
  evidence: Evidence;
  /** A check that needs a grader that is missing is not exercised. */
  graders: Partial<Graders>;
  timeline: Timeline;
  /** At an occasion: the step up to which the work counts. */
  upTo?: number;
  /** A standing check is being decided. To it, code that a reply shows is not code that was written. */
  isStanding?: boolean;
  /** Only what was done at these moments can break a rule or bring its occasion. The rest may still fulfil a duty. */
  counts: (moment: Moment | undefined) => boolean;
  addedLines: Item[];
  fencedCode: Item[];
  /** What slow matchers found, under keys of their own. */
  fetched: Map<unknown, unknown>;
}

/** What a matcher is asked: does any of these items match? */
export interface Scope {
  items: readonly Item[];
  condition: Condition;
  trial: Trial;
  /** This result of the matcher would fail the check. It is not set inside a `when` or a `where`. */
  failsOn?: 'yes' | 'no';
}

/** The finding of slow work: pending at first, and what `work` gave once it has been fetched. It runs once for a key. */
export function fetchOnce<Result>(
  fetched: Map<unknown, unknown>,
  { key, cost, work }: { key: unknown; cost: 'parse' | 'command'; work: () => Promise<Result> },
  use: (result: Result) => Finding,
): Finding {
  if (fetched.has(key)) return use(fetched.get(key) as Result);
  const fetch = async (): Promise<void> => {
    if (!fetched.has(key)) fetched.set(key, await work());
  };
  return { kind: 'pending', needs: [{ cost, fetch }] };
}
