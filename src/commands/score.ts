import { Args, Flags } from '@oclif/core';
import { agentFlags, runFlags, runOptionsOf } from '../ui/flags.js';
import { RunCommand } from '../ui/run-command.js';

export default class Score extends RunCommand {
  static override summary = 'Score work by a rubric, and see whether an agent knows how good its work is';
  static override description =
    'Gives 100 points for tests, time, and what people rate: readability, error handling, UI, documentation, test ' +
    'coverage and review. It reads evaluation.json files, or a task run, whose diffs you then rate blind.';
  static override examples = [
    '<%= config.bin %> score claude/evaluation.json codex/evaluation.json --profile team',
    '<%= config.bin %> score --run latest',
    '<%= config.bin %> score --run latest --self',
  ];
  static override strict = false;
  static override args = { files: Args.string({ description: 'One evaluation.json for each agent' }) };
  static override flags = {
    profile: Flags.string({
      description: 'The weights to use: default, prototype, business, team or review',
      helpValue: 'NAME',
    }),
    run: Flags.string({ description: 'Rate and score a task run: its name, its path, or "latest"', helpValue: 'RUN' }),
    rater: Flags.string({
      description: "Who is rating [default: git's user.name]",
      helpValue: 'NAME',
      dependsOn: ['run'],
    }),
    'no-rate': Flags.boolean({ description: 'Show the scores so far, without the rating screen', dependsOn: ['run'] }),
    self: Flags.boolean({
      description: 'Ask each agent to rate its own work: one call for each trial',
      dependsOn: ['run'],
    }),
    concurrency: { ...runFlags.concurrency, description: 'Calls at a time [default: 4]' },
    ...agentFlags,
  };

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(Score);
    const { profile, run, rater } = flags;
    const files = argv as string[];
    if ((run === undefined) === (files.length === 0)) this.error('Give either evaluation.json files or --run RUN.');
    const options = runOptionsOf(flags);
    if (run === undefined) return (await import('../ui/score-files.js')).scoreFiles(files, profile, options.json);
    const { scoreRun, selfRateRun } = await import('../ui/score-run.js');
    if (flags.self)
      return this.withDisplay(options, (display, signal) =>
        selfRateRun({ run, profile }, { options, display, signal }),
      );
    const rate = !flags['no-rate'] && !options.json && !options.dryRun;
    process.exitCode = await scoreRun({ run, profile }, { rate, rater, json: options.json });
  }
}
