import { Args } from '@oclif/core';
import { runFlags, runOptionsOf } from '../ui/flags.js';
import { RunCommand } from '../ui/run-command.js';

export default class Ablate extends RunCommand {
  static override summary = 'Find why a rule fails: its own wording, or a conflict with other lines';
  static override description =
    'Tries the rule alone. If that is better, removes the other sections and rules by halves, and confirms the suspect on fresh trials.';
  static override examples = ['<%= config.bin %> ablate service-layer', '<%= config.bin %> ablate no-any --dry-run'];
  static override args = { check: Args.string({ description: "A check's id", required: true, ignoreStdin: true }) };
  static override flags = runFlags;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Ablate);
    const { ablatePlanner } = await import('../modes/ablate/planner.js');
    await this.runMode(ablatePlanner(args.check), runOptionsOf(flags));
  }
}
