import { Args, Flags } from '@oclif/core';
import { UserError } from '../errors.js';
import { runFlags, runOptionsOf } from '../ui/flags.js';
import { RunCommand } from '../ui/run-command.js';

export default class Compare extends RunCommand {
  static override summary = 'Test an edit to the instruction files, skills or hooks';
  static override description =
    'Runs the files at a revision against those on disk, on the same code. Exits 1 when a check got worse.';
  static override examples = ['<%= config.bin %> compare main', '<%= config.bin %> compare --prune'];
  static override args = { ref: Args.string({ description: 'The git revision before the edit', ignoreStdin: true }) };
  static override flags = {
    prune: Flags.boolean({
      description: 'Test the files with all their redundant rules taken out, and give that patch',
    }),
    ...runFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Compare);
    if (!flags.resume && (args.ref === undefined) === !flags.prune) {
      throw new UserError(
        'compare takes either a revision or --prune.',
        'For an edit not yet committed: compare HEAD.',
      );
    }
    const { comparePlanner } = await import('../modes/compare/planner.js');
    await this.runMode(comparePlanner(args.ref), runOptionsOf(flags));
  }
}
