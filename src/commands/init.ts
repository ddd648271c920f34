import { Flags } from '@oclif/core';
import type { RunOptions } from '../pipeline/context.js';
import { agentFlags, runOptionsOf } from '../ui/flags.js';
import { RunCommand } from '../ui/run-command.js';

export default class Init extends RunCommand {
  static override summary = 'Draft cases from the rules in the instruction files';
  static override description =
    'Writes a new file in .agents-bench/cases and lists the rules that it could not draft. It calls no agent without ' +
    '--with. Run again, it adds only what is new and keeps your edits.';
  static override examples = [
    '<%= config.bin %> init',
    '<%= config.bin %> init --with claude --max-calls 1',
    '<%= config.bin %> init --ci',
  ];
  static override flags = {
    with: Flags.string({ description: 'Have this agent draft the rest', helpValue: 'AGENT' }),
    ci: Flags.boolean({
      description: 'Write a GitHub workflow that gates on the saved cases instead',
      exclusive: ['with'],
    }),
    agent: Flags.string({ description: 'With --ci: the agent that the workflow tests', dependsOn: ['ci'] }),
    ...agentFlags,
    'dry-run': Flags.boolean({ description: 'Show what would be drafted, write nothing and call no agent' }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Init);
    const agent = flags.with ?? flags.agent;
    const options = runOptionsOf({ ...flags, agent: agent === undefined ? undefined : [agent] });
    if (flags.ci) return this.setUpCi(options);
    const { printInit } = await import('../ui/init.js');
    if (flags.with === undefined) {
      const { findRepoRoot } = await import('../instructions/repo.js');
      const { finishDrafting, startDrafting } = await import('../drafts/init.js');
      const { findSuiteHome } = await import('../suite/folder.js');
      const root = await findRepoRoot(process.cwd());
      const drafting = await startDrafting(root, findSuiteHome(root, process.cwd()));
      return printInit(await finishDrafting(drafting, options), options);
    }
    await this.attend(options, async (display, signal) => {
      const { openProject } = await import('../pipeline/project.js');
      const { initWithAgent } = await import('../setup/init.js');
      const result = await initWithAgent({ project: await openProject(process.cwd()), options, display, signal });
      await display.close();
      printInit(result, options);
      return 0;
    });
  }

  private async setUpCi(options: RunOptions): Promise<void> {
    const [{ openProject }, { setUpCi }, { ciSetupBlocks }, { print }] = await Promise.all([
      import('../pipeline/project.js'),
      import('../setup/init-ci.js'),
      import('../ui/ci-setup.js'),
      import('../ui/print.js'),
    ]);
    const setup = await setUpCi(await openProject(process.cwd()), options);
    if (options.json) this.printJson(setup);
    else print(ciSetupBlocks(setup));
  }
}
