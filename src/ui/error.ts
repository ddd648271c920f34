import { Errors } from '@oclif/core';
import { OutageError, UserError } from '../errors.js';
import { EXIT } from '../exit-codes.js';
import { inert } from '../text/terminal.js';

/** Every error goes to stderr, a bug with its stack. None can exit 1, which means a failed gate. */
export function showError(error: Error): void {
  const expected = error instanceof UserError || error instanceof Errors.CLIError;
  process.exitCode = error instanceof OutageError ? EXIT.unmeasured : EXIT.badInput;
  process.stderr.write(`Error: ${inert(expected ? error.message : (error.stack ?? String(error)))}\n`);
}
