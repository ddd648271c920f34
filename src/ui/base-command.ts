import { Command } from '@oclif/core';
import { OutageError } from '../errors.js';
import { showError } from './error.js';
import { printJson } from './json.js';

/** Sends errors to stderr, so that stdout carries only results. */
export abstract class BaseCommand extends Command {
  protected override catch(error: Error): Promise<void> {
    showError(error);
    if (error instanceof OutageError && this.argv.includes('--json')) {
      printJson({ format: 1, mode: this.id, stopped: 'outage', notes: [error.problem] });
    }
    return Promise.resolve();
  }

  protected printJson(document: unknown): void {
    printJson(document);
  }
}
