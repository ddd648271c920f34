import { join } from 'node:path';
import { Flags } from '@oclif/core';
import { agentFlags, runArg, runOptionsOf } from '../ui/flags.js';
import { RunCommand } from '../ui/run-command.js';

export default class Report extends RunCommand {
  static override summary = "Rebuild a run's reports from its ledger, and show its result";
  static override description =
    'Writes summary.json, summary.md, summary.html, summary.csv, trials.csv and junit.xml into the run. Calls no agent.';
  static override examples = [
    '<%= config.bin %> report',
    '<%= config.bin %> report --regrade',
    '<%= config.bin %> report path/to/run --json',
  ];
  static override args = { run: runArg };
  static override flags = {
    regrade: Flags.boolean({
      description: "Apply today's checks to the run's evidence, as a new run. No trial runs again",
    }),
    json: agentFlags.json,
    budget: { ...agentFlags.budget, description: 'With --regrade: the most dollars for an edited judge [default: 20]' },
    'max-calls': { ...agentFlags['max-calls'], description: 'With --regrade: the most calls for an edited judge' },
    yes: agentFlags.yes,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Report);
    const { locateRun } = await import('../ledger/locate.js');
    const folder = await locateRun(process.cwd(), args.run);
    if (flags.regrade) {
      const [{ regradeRun }, { openProject }] = await Promise.all([
        import('../stored/regrade.js'),
        import('../pipeline/project.js'),
      ]);
      const [project, options] = [await openProject(process.cwd()), runOptionsOf(flags)];
      return this.withDisplay(options, (display, signal) => regradeRun(folder, { project, options, display, signal }));
    }
    const [{ openReport }, { writeReports }, { printResult }] = await Promise.all([
      import('../stored/open.js'),
      import('../report/write.js'),
      import('../ui/display.js'),
    ]);
    const report = openReport(folder);
    writeReports(folder, report);
    printResult(report, { json: flags.json, footer: [`Report: ${join(folder, 'summary.html')}`] });
  }
}
