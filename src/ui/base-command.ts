import { Command } from '@oclif/core';
import { showError } from './error.js';
import { printJson } from './json.js';

/** Keeps stdout for results. */
export abstract class BaseCommand extends Command {
  protected override catch(error: Error): Promise<void> {
    showError(error);
    return Promise.resolve();
  }

  protected printJson(document: unknown): void {
    printJson(document);
  }
}
