import { EXIT } from '../exit-codes.js';
import { BaseCommand } from '../ui/base-command.js';
import { agentFlags, listFlag } from '../ui/flags.js';

export default class Doctor extends BaseCommand {
  static override summary = 'Show which rules really reach each model, at no cost';
  static override description =
    'Runs each installed agent as a trial would, but against a stand-in model on this machine, and reads its requests. ' +
    'Also tries a command, an edit and a commit in the sandbox, and checks `prepare` and the cases.';
  static override examples = ['<%= config.bin %> doctor', '<%= config.bin %> doctor --agent claude,codex --json'];
  static override flags = {
    agent: listFlag({ description: 'Only these agents, such as claude,codex', helpValue: 'a,b' }),
    model: agentFlags.model,
    'no-sandbox': agentFlags['no-sandbox'],
    json: agentFlags.json,
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Doctor);
    const [{ runDoctor }, { untilInterrupted }, { openProject }, view] = await Promise.all([
      import('../setup/doctor.js'),
      import('../pipeline/interrupt.js'),
      import('../pipeline/project.js'),
      import('../ui/doctor.js'),
    ]);
    const options = { agents: flags.agent, model: flags.model, sandbox: !flags['no-sandbox'] };
    process.exitCode = await untilInterrupted(async (signal) => {
      const report = await runDoctor(await openProject(process.cwd()), options, {
        signal,
        onAgent: view.printProgress,
      });
      if (flags.json) this.printJson(report);
      else view.printDoctorReport(report);
      return report.agents.some(({ problems }) => problems.length > 0) ? EXIT.unmeasured : 0;
    });
  }
}
