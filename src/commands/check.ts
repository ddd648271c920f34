import { Args, Flags } from '@oclif/core';
import { runFlags, runOptionsOf, shareFlag } from '../ui/flags.js';
import { RunCommand } from '../ui/run-command.js';

export default class Check extends RunCommand {
  static override summary = 'Gate a build on how often each rule is followed';
  static override description =
    'Runs trials only with the file, and only as long as the gate needs. Given a stored run, it calls no agent. ' +
    'Exits 0 when every check passes, 1 when one fails, and 3 when the evidence is too little to tell.';
  static override examples = [
    '<%= config.bin %> check --min-compliance 0.8 --budget 10',
    '<%= config.bin %> check latest --min-compliance 90%',
    '<%= config.bin %> check --baseline latest --runs 100',
  ];
  static override args = {
    run: Args.string({ description: "A stored run's name or path, or latest", ignoreStdin: true }),
  };
  static override flags = {
    'min-compliance': shareFlag({
      description: 'The threshold of checks that set no min_compliance [default: 0.8]',
    }),
    baseline: Flags.string({ description: 'Also fail on a real drop from this stored run', helpValue: 'RUN' }),
    ...runFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Check);
    const options = runOptionsOf(flags);
    const baseline =
      flags.baseline === undefined
        ? undefined
        : await (await import('../stored/gate.js')).loadBaseline(process.cwd(), flags.baseline);
    if (args.run === undefined) {
      const { checkPlanner } = await import('../modes/check/planner.js');
      return this.runMode(checkPlanner(flags['min-compliance'], baseline), options);
    }
    const [{ judgeStoredRun }, { printResult }] = await Promise.all([
      import('../stored/gate.js'),
      import('../ui/display.js'),
    ]);
    const report = await judgeStoredRun(process.cwd(), args.run, flags['min-compliance'], {
      ...options,
      baseline,
    });
    printResult(report, { json: options.json, footer: [] });
    process.exitCode = report.exitCode;
  }
}
