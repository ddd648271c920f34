import { Args, Flags } from '@oclif/core';
import { BaseCommand } from '../ui/base-command.js';

export default class Report extends BaseCommand {
  static override summary = "Rebuild a run's reports from its ledger, and show its result";
  static override description =
    'Writes summary.json, summary.md, summary.html, summary.csv, trials.csv and junit.xml into the run. Calls no agent.';
  static override examples = ['<%= config.bin %> report', '<%= config.bin %> report path/to/run --json'];
  static override args = {
    run: Args.string({ description: "A run's name, its path, or latest", default: 'latest', ignoreStdin: true }),
  };
  static override flags = { json: Flags.boolean({ summary: 'Print summary.json' }) };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Report);
    const { locateRun } = await import('../ledger/locate.js');
    const { rebuildReports } = await import('../report/rebuild.js');
    const { printResult } = await import('../ui/display.js');
    const { summary, footer } = await rebuildReports(await locateRun(process.cwd(), args.run));
    printResult(summary, { json: flags.json, footer });
  }
}
