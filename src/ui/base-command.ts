import { Command, Errors } from '@oclif/core';
import { UserError } from '../errors.js';
import { inert } from '../text/terminal.js';
import { printJson } from './json.js';

/** Keeps stdout for results: every error goes to stderr, and none can exit 1, which means a failed gate. */
export abstract class BaseCommand extends Command {
  protected override catch(error: Error): Promise<void> {
    if (error instanceof Errors.ExitError) throw error;
    const expected = error instanceof UserError || error instanceof Errors.CLIError;
    process.stderr.write(`Error: ${inert(expected ? error.message : (error.stack ?? error.message))}\n`);
    process.exitCode = 2;
    return Promise.resolve();
  }

  protected printJson(document: unknown): void {
    printJson(document);
  }
}
