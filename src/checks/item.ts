import type { Excerpt } from '../evidence/results.js';
import type { ShellCommand } from '../shell/command.js';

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
  /** These are the lines that stood in the place of added lines. Older runs lack them. */
  replaced?: string;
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
