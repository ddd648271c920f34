import { Flags } from '@oclif/core';
import { EXIT } from '../exit-codes.js';
import { BaseCommand } from '../ui/base-command.js';
import { jsonFlag } from '../ui/flags.js';

export default class Rules extends BaseCommand {
  static override summary = 'List the rules and skills, and what the repo contradicts in them';
  static override description =
    'Calls no agent. Finds dead paths, missing scripts and targets, globs that match nothing, and style rules that the formatter contradicts.';
  static override examples = ['<%= config.bin %> rules', '<%= config.bin %> rules --strict'];
  static override flags = {
    strict: Flags.boolean({ description: 'Show only what the repo contradicts, and exit 1 if there is any' }),
    json: jsonFlag,
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Rules);
    const { findRepoRoot } = await import('../instructions/repo.js');
    const { listRules } = await import('../drafts/list-rules.js');
    const { findSuiteHome } = await import('../suite/folder.js');
    const root = await findRepoRoot(process.cwd());
    const listing = await listRules(root, findSuiteHome(root, process.cwd()));
    const { printProblems, printRules } = await import('../ui/rules.js');
    const { annotateProblems } = await import('../ui/github.js');
    if (flags.json) this.printJson(listing);
    else if (flags.strict) printProblems(listing);
    else printRules(listing);
    annotateProblems(listing.problems, flags.strict ? 'error' : 'warning');
    if (flags.strict && listing.problems.length > 0) process.exitCode = EXIT.failed;
  }
}
