import { Args, Flags } from '@oclif/core';
import { BaseCommand } from '../ui/base-command.js';
import { agentFlags } from '../ui/flags.js';

export default class Save extends BaseCommand {
  static override summary = 'Save a violation that audit found as a case';
  static override description =
    'The case has the commit that the work began from, your messages up to the violation, and the check. It shows that text, and asks before it saves it. Calls no agent.';
  static override examples = [
    '<%= config.bin %> save lint-before-commit',
    '<%= config.bin %> save lint-before-commit 0b6f31c2 --last 2',
  ];
  static override args = {
    check: Args.string({ description: 'The check that was broken', required: true, ignoreStdin: true }),
    id: Args.string({
      description: "The start of the conversation's or the commit's id [default: the latest violation]",
      ignoreStdin: true,
    }),
  };
  static override flags = {
    last: Flags.integer({ description: 'Keep only the last N messages, since each is a call', min: 1, helpValue: 'N' }),
    yes: { ...agentFlags.yes, description: 'Save without asking. Without a terminal, this is needed' },
    'dry-run': Flags.boolean({ description: 'Show the case, and write nothing' }),
    json: agentFlags.json,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Save);
    const [{ openProject }, { caseOfViolation, saveCase }, { approveCase, printSaved }] = await Promise.all([
      import('../pipeline/project.js'),
      import('../setup/save.js'),
      import('../ui/save.js'),
    ]);
    const project = await openProject(process.cwd());
    const draft = await caseOfViolation(project, { ...args, last: flags.last });
    const saved = await approveCase(draft, { yes: flags.yes, dryRun: flags['dry-run'] });
    if (saved) saveCase(project, draft);
    if (flags.json) this.printJson({ ...draft, saved });
    else printSaved(draft, saved);
  }
}
