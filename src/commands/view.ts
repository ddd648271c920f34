import { Args } from '@oclif/core';
import { BaseCommand } from '../ui/base-command.js';

export default class View extends BaseCommand {
  static override summary = 'Browse a run, from its verdicts down to what the agent did';
  static override description = 'Calls no agent. Press ? for the keys. Without a terminal it prints the result.';
  static override examples = ['<%= config.bin %> view', '<%= config.bin %> view path/to/a/run'];
  static override args = { run: Args.string({ description: 'A run\'s name, its path, or "latest" (the default)' }) };

  async run(): Promise<void> {
    const { args } = await this.parse(View);
    const { viewRun } = await import('../ui/view.js');
    if ((await viewRun(process.cwd(), args.run)) === 'interrupted') process.exitCode = 130;
  }
}
