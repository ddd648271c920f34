import { BaseCommand } from '../ui/base-command.js';
import { agentFlags, listFlag, runFlags, runOptionsOf } from '../ui/flags.js';

export default class Worker extends BaseCommand {
  static override summary = 'Take trials from a queue, until stopped';
  static override description =
    'Runs the trials of any command that was given the same --queue, in its own sandbox and with its own logins. ' +
    'Start it in a folder whose .agents-bench/config.yaml names the agents that it may run.';
  static override examples = [
    '<%= config.bin %> worker --queue redis://10.0.0.5:6379',
    '<%= config.bin %> worker --queue redis://10.0.0.5:6379 --agent codex --concurrency 8',
  ];
  static override flags = {
    queue: { ...runFlags.queue, description: 'The Redis that trials come through', required: true },
    agent: listFlag({ description: "Only these of the config's agents", helpValue: 'a,b' }),
    concurrency: { ...runFlags.concurrency, description: 'Trials at a time [default: 4]' },
    'no-sandbox': agentFlags['no-sandbox'],
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Worker);
    const [{ runWorker }, { untilInterrupted }, { text }, { print }] = await Promise.all([
      import('../worker/worker.js'),
      import('../pipeline/interrupt.js'),
      import('../ui/layout/blocks.js'),
      import('../ui/print.js'),
    ]);
    const log = (line: string): void => print([text(line)], process.stderr);
    process.exitCode = await untilInterrupted(async (signal) => {
      await runWorker(process.cwd(), { ...runOptionsOf(flags), queue: flags.queue!, log, signal });
      return 0;
    });
  }
}
