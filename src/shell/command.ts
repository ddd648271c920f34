import type { FileRedirect } from './state.js';

/** This is one simple command, in the shell's sense of the term. */
export interface ShellCommand {
  /** The words have no quotes, variable prefixes, wrappers or redirections. */
  words: string[];
  /** This has the command as it reads from each wrapper or variable prefix on, outermost first. */
  wrapped: string[][];
  redirects: FileRedirect[];
  /** This is a here-document or here-string. */
  input?: string;
  /** These are its neighbours in a pipeline. */
  pipedFrom?: ShellCommand;
  pipedInto?: ShellCommand;
  /** Its output goes through this command. Unlike `pipedInto`, this is set on every command of a piped group. */
  filteredBy?: ShellCommand;
  /** It runs whenever this command does, although the flow shows it as depending on that one's success. */
  startsWith?: ShellCommand;
  /** The path is absolute, or starts where the script started. */
  folder: string;
  /** It stands in a loop or a function, so it may have run any number of times. */
  repeats?: boolean;
  /** Its output goes into a variable or an argument. */
  isCaptured?: boolean;
  /** It was started with `&`, so it may outlast its line. */
  isBackground?: boolean;
}
