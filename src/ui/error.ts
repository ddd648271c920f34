import { Errors } from '@oclif/core';
import { OutageError, UserError } from '../errors.js';
import { EXIT } from '../exit-codes.js';
import { inert } from '../text/terminal.js';

const PERMISSIONS = 'Change its owner or permissions, or work in a copy that is yours.';
const ROOM = 'Free some space on that disk.';
const MISPLACED = 'Move what is in the way, or mend the link.';

/** These errors come from the state of the machine and are not bugs, so they get advice instead of a stack trace. */
const NEXT_STEPS: Partial<Record<string, string>> = {
  EACCES: PERMISSIONS,
  EPERM: PERMISSIONS,
  EROFS: 'Work in a copy on a disk that can be written to.',
  ENOSPC: ROOM,
  EDQUOT: ROOM,
  ENOTDIR: MISPLACED,
  EISDIR: MISPLACED,
  ELOOP: MISPLACED,
  EMFILE: 'Lower --concurrency, or raise the limit with "ulimit -n".',
};

/** Prints an error on stderr. The exit code is never 1, because that means a failed gate. */
export function showError(error: Error): void {
  process.exitCode = error instanceof OutageError ? EXIT.unmeasured : EXIT.badInput;
  process.stderr.write(`Error: ${inert(textOf(error))}\n`);
}

function textOf(error: NodeJS.ErrnoException): string {
  if (error instanceof UserError || error instanceof Errors.CLIError) return error.message;
  const nextStep = error.syscall && NEXT_STEPS[error.code ?? ''];
  return nextStep ? `${error.message}\n${nextStep}` : (error.stack ?? String(error));
}
