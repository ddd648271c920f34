import { runFlags, runOptionsOf, shareFlag } from '../ui/flags.js';
import { RunCommand } from '../ui/run-command.js';

export default class Compliance extends RunCommand {
  static override summary = 'Test each rule with the instruction files present and hidden';
  static override description =
    'Shows whether the agent follows each rule, whether it would have done so anyway, and what to do about it. ' +
    'A case runs until its checks are settled, or 30 times with the file and 30 without.';
  static override examples = [
    '<%= config.bin %> compliance --dry-run',
    '<%= config.bin %> compliance --agent claude,codex --budget 5',
    '<%= config.bin %> compliance --check no-any --runs 10',
  ];
  static override flags = {
    'min-compliance': shareFlag({ description: 'Also be a gate: exit 1 when a rule is followed less often than this' }),
    ...runFlags,
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Compliance);
    const { compliancePlanner } = await import('../modes/compliance/planner.js');
    await this.runMode(compliancePlanner(flags['min-compliance']), runOptionsOf(flags));
  }
}
