import { Args } from '@oclif/core';
import { runFlags, runOptionsOf } from '../ui/flags.js';
import { RunCommand } from '../ui/run-command.js';

export default class Demo extends RunCommand {
  static override summary = 'Try it on a sample repo, with no agent and at no cost';
  static override description =
    'Runs the real pipeline with a simulated agent, whose figures are made up. With --agent, a real agent does the work.';
  static override examples = ['<%= config.bin %> demo', '<%= config.bin %> demo --agent claude --runs 3'];
  static override args = {
    mode: Args.string({
      description: 'What to show',
      options: ['audit', 'compliance', 'decay', 'ablate', 'tasks', 'score'],
      default: 'compliance',
      ignoreStdin: true,
    }),
  };
  static override flags = runFlags;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Demo);
    const { DEMO_PLANNERS, demoProject } = await import('../demo/demo.js');
    const options = runOptionsOf(flags);
    const demo = await demoProject(process.cwd(), options);
    if (args.mode === 'audit') {
      const { auditDemo } = await import('../demo/demo-audit.js');
      return this.withDisplay(options, (display, signal) => auditDemo({ project: demo, options, display, signal }));
    }
    if (args.mode === 'score') {
      const { scoreDemo } = await import('../ui/score-run.js');
      return this.withDisplay(options, (display, signal) => scoreDemo({ project: demo, options, display, signal }));
    }
    if (args.mode !== 'tasks') return this.runMode(DEMO_PLANNERS[args.mode]!, options, demo);
    const { withTasksDemo } = await import('../demo/demo-tasks.js');
    await withTasksDemo(demo, (planner, project) => this.runMode(planner, options, project));
  }
}
