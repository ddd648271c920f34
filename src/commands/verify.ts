import { Flags } from '@oclif/core';
import { EXIT } from '../exit-codes.js';
import { BaseCommand } from '../ui/base-command.js';
import { jsonFlag, runArg, valid } from '../ui/flags.js';

export default class Verify extends BaseCommand {
  static override summary = "Prove that a run's reports follow from its plan and ledger";
  static override description =
    'Checks the seal, reconciles plan and ledger, checks the conditions of each trial, and rebuilds the tallies and ' +
    'CSV rows to compare them with the stored ones. Exits 1 and names what differs.';
  static override examples = [
    '<%= config.bin %> verify',
    '<%= config.bin %> verify path/to/run --seal 110102dc...',
    '<%= config.bin %> verify --self-test',
  ];
  static override args = { run: runArg };
  static override flags = {
    seal: Flags.string({
      description: 'The hash that was printed when the run ended',
      helpValue: 'SHA256',
      parse: (typed) => valid(/^[\da-f]{64}$/i.exec(typed.trim())?.[0], 'Give all 64 characters of the hash.'),
    }),
    'self-test': Flags.boolean({
      description: 'Instead of a run, test on this machine that answers stay hidden and forgeries are caught',
      exclusive: ['seal'],
    }),
    'no-sandbox': Flags.boolean({ description: 'Run the self-test without an OS sandbox', dependsOn: ['self-test'] }),
    json: jsonFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Verify);
    if (flags['self-test']) return this.selfTest(!flags['no-sandbox'], flags.json);
    const [{ locateRun }, { verifyRun }, { verificationBlocks }, { print }] = await Promise.all([
      import('../ledger/locate.js'),
      import('../stored/verify.js'),
      import('../ui/verification.js'),
      import('../ui/print.js'),
    ]);
    const folder = await locateRun(process.cwd(), args.run);
    const verification = verifyRun(folder, flags.seal);
    if (flags.json) this.printJson(verification);
    else print(verificationBlocks(verification));
    process.exitCode = verification.ok ? 0 : EXIT.failed;
  }

  private async selfTest(sandbox: boolean, json: boolean): Promise<void> {
    const [{ untilInterrupted }, { runSelfTest }, { selfTestBlocks }, { print }] = await Promise.all([
      import('../pipeline/interrupt.js'),
      import('../self-test/self-test.js'),
      import('../ui/task-checks.js'),
      import('../ui/print.js'),
    ]);
    process.exitCode = await untilInterrupted(async (signal) => {
      const checks = await runSelfTest({ sandbox, signal }, (check) => json || print(selfTestBlocks(check)));
      const ok = checks.every((check) => check.ok);
      if (json) this.printJson({ ok, checks });
      return ok ? 0 : EXIT.failed;
    });
  }
}
