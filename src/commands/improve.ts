import { Args, Flags } from '@oclif/core';
import { runFlags, runOptionsOf, valid } from '../ui/flags.js';
import { RunCommand } from '../ui/run-command.js';

export default class Improve extends RunCommand {
  static override summary = 'Find a rewrite of a rule that is followed more often, and prove it';
  static override description =
    'An agent proposes rewrites from the failing evidence. They are raced, the winner is confirmed on fresh trials, ' +
    'and the other rules are checked. The result is a patch, or that no rewrite did better.';
  static override examples = [
    '<%= config.bin %> improve no-any',
    '<%= config.bin %> improve no-any --try "Write unknown instead of any."',
  ];
  static override args = { check: Args.string({ description: "A check's id", required: true, ignoreStdin: true }) };
  static override flags = {
    try: Flags.string({
      description: 'Test your own rewrite instead. Give it several times for a race',
      helpValue: 'TEXT',
      multiple: true,
      multipleNonGreedy: true,
      parse: (typed) => valid(typed.trim() || undefined, 'A rewrite cannot be empty.'),
    }),
    ...runFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Improve);
    const [{ improveRule }, { openProject }] = await Promise.all([
      import('../modes/improve/improve.js'),
      import('../pipeline/project.js'),
    ]);
    const [project, options] = [await openProject(process.cwd()), runOptionsOf(flags)];
    await this.withDisplay(options, (display, signal) =>
      improveRule(args.check, flags.try ?? [], { project, options, display, signal }),
    );
  }
}
