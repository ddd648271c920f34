import { EXIT } from '../exit-codes.js';
import { BaseCommand } from '../ui/base-command.js';
import { runArg } from '../ui/flags.js';

export default class View extends BaseCommand {
  static override summary = 'Browse a run, from its verdicts down to what the agent did';
  static override description = 'Calls no agent. Press ? for the keys. Without a terminal it prints the result.';
  static override examples = ['<%= config.bin %> view', '<%= config.bin %> view path/to/a/run'];
  static override args = { run: runArg };

  async run(): Promise<void> {
    const { args } = await this.parse(View);
    const { viewRun } = await import('../ui/view.js');
    if ((await viewRun(process.cwd(), args.run)) === 'interrupted') process.exitCode = EXIT.interrupted;
  }
}
