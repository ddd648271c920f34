import { Flags } from '@oclif/core';
import type { RunOptions } from '../pipeline/context.js';
import type { AgentDrafting } from '../setup/init.js';
import { agentFlags, runOptionsOf } from '../ui/flags.js';
import { RunCommand } from '../ui/run-command.js';

export default class Init extends RunCommand {
  static override summary = 'Draft a check for each rule in the instruction files';
  static override description =
    'Writes standing checks to .agents-bench, and jobs worded from recent commits. On a terminal it then offers to have your agent write ' +
    'more patterns, and otherwise calls no agent without --with. Run again, it adds what is new and keeps your edits.';
  static override examples = [
    '<%= config.bin %> init',
    '<%= config.bin %> init --with claude --max-calls 1',
    '<%= config.bin %> init --ci',
  ];
  static override flags = {
    with: Flags.string({
      description: 'Have this agent write patterns for the rules that only get a judge',
      helpValue: 'AGENT',
    }),
    requests: Flags.boolean({
      description: "Also make jobs of the first messages of this repo's stored conversations, after showing them",
    }),
    ci: Flags.boolean({
      description: 'Write a GitHub workflow that gates on the saved cases instead',
      exclusive: ['with', 'requests'],
    }),
    free: Flags.boolean({
      description: 'With --ci: write the workflow that runs audit --diff, which needs no agent and no key',
      dependsOn: ['ci'],
      exclusive: ['agent'],
    }),
    agent: Flags.string({ description: 'With --ci: the agent that the workflow tests', dependsOn: ['ci'] }),
    ...agentFlags,
    'dry-run': Flags.boolean({ description: 'Show what would be drafted, write nothing and call no agent' }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Init);
    const agent = flags.with ?? flags.agent;
    const options = runOptionsOf({ ...flags, agent: agent === undefined ? undefined : [agent] });
    if (flags.ci) return this.setUpCi(options, flags.free);
    const [{ findRepoRoot }, { findSuiteHome }, { draftAndSave }, { approveRequests, printInit, printAgentDrafting }] =
      await Promise.all([
        import('../instructions/repo.js'),
        import('../suite/folder.js'),
        import('../drafts/init.js'),
        import('../ui/init.js'),
      ]);
    // An agent that cannot be called is refused before anything is written.
    if (flags.with !== undefined) {
      const { chooseAgents, openProject } = await import('../pipeline/project.js');
      await chooseAgents(await openProject(process.cwd()), options);
    }
    const root = await findRepoRoot(process.cwd());
    const result = await draftAndSave(root, findSuiteHome(root, process.cwd()), {
      dryRun: options.dryRun,
      approveRequests: flags.requests ? (prompts) => approveRequests(prompts, options) : undefined,
    });
    printInit(result, options);
    const drafter = flags.with ?? (result.judged > 0 ? await this.agentToOffer(options) : undefined);
    const drafting = drafter === undefined ? undefined : await this.draftWith(drafter, options);
    printAgentDrafting(result, drafting, options);
  }

  private async agentToOffer(options: RunOptions): Promise<string | undefined> {
    if (!process.stdin.isTTY || !(await import('../ui/display.js')).someoneIsWatching()) return undefined;
    return (await import('../setup/init-offer.js')).agentToOffer(process.cwd(), options);
  }

  private async draftWith(agent: string, options: RunOptions): Promise<AgentDrafting | undefined> {
    const [{ openProject }, { draftWithAgent }] = await Promise.all([
      import('../pipeline/project.js'),
      import('../setup/init.js'),
    ]);
    let drafting: AgentDrafting | undefined;
    await this.withDisplay(options, async (display, signal) => {
      drafting = await draftWithAgent({ project: await openProject(process.cwd()), options, display, signal }, agent);
      return 0;
    });
    return drafting;
  }

  private async setUpCi(options: RunOptions, isFree: boolean): Promise<void> {
    const [{ openProject }, { setUpGate }, { ciSetupBlocks, freeGateBlocks }, { print }] = await Promise.all([
      import('../pipeline/project.js'),
      import('../setup/init-gate.js'),
      import('../ui/ci-setup.js'),
      import('../ui/print.js'),
    ]);
    const { kind, setup } = await setUpGate(await openProject(process.cwd()), options, isFree);
    if (options.json) this.printJson(setup);
    else print(kind === 'free' ? freeGateBlocks(setup) : ciSetupBlocks(setup));
  }
}
