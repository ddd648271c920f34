import { Flags } from '@oclif/core';
import { EXIT } from '../exit-codes.js';
import type { RunOptions } from '../pipeline/context.js';
import type { MakeSettings } from '../tasks/history/make.js';
import type { TaskSelection } from '../tasks/select.js';
import { listFlag, runFlags, runOptionsOf } from '../ui/flags.js';
import { RunCommand } from '../ui/run-command.js';

const NOT_WITH_MAKING = ['verify', 'bundled', 'task', 'level', 'arms', 'resume', 'dry-run'];

export default class Tasks extends RunCommand {
  static override summary = 'Run coding tasks, graded by tests that the agent never sees';
  static override description =
    'Shows which agent gets work done, and whether the instruction files help. ' +
    'It runs the tasks in .agents-bench/tasks, or nine bundled ones where there are none.';
  // oclif's own line would spell out which flags exclude which.
  static override usage = 'tasks [FLAGS]';
  static override examples = [
    '<%= config.bin %> tasks --agent claude,codex --level L2',
    '<%= config.bin %> tasks --arms present,hidden',
    '<%= config.bin %> tasks --from-history 5',
    '<%= config.bin %> tasks --verify',
  ];
  static override flags = {
    level: listFlag({ description: 'Only tasks of these levels', helpValue: 'L1,L2,L3' }),
    task: listFlag({ description: 'Only these tasks', helpValue: 'ID' }),
    arms: listFlag({
      description: 'With the instruction files, without, or both [default: present]',
      helpValue: 'present,hidden',
    }),
    bundled: Flags.boolean({ description: "Run the bundled tasks instead of the repo's own" }),
    verify: Flags.boolean({
      description: 'Call no agent: show that each broken state fails, each reference fix passes, and neither is flaky',
      exclusive: ['resume', 'dry-run'],
    }),
    'from-commit': Flags.string({
      description: 'Make a task from this commit',
      helpValue: 'SHA',
      exclusive: [...NOT_WITH_MAKING, 'from-history'],
    }),
    'from-history': Flags.integer({
      description: 'Make tasks from the last N commits that make good ones',
      helpValue: 'N',
      min: 1,
      exclusive: NOT_WITH_MAKING,
    }),
    'test-cmd': Flags.string({ description: 'How a task made from a commit runs its tests', helpValue: 'COMMAND' }),
    'test-report': Flags.string({
      description: 'The report that --test-cmd writes',
      helpValue: 'FILE',
      dependsOn: ['test-cmd'],
    }),
    ...runFlags,
    runs: { ...runFlags.runs, description: 'Trials of each task, or repeats with --verify [default: 3]' },
    timeout: { ...runFlags.timeout, description: "Seconds that one trial may take [default: the task's time budget]" },
    case: listFlag({ description: 'The same as --task', hidden: true, exclusive: ['task'] }),
    check: listFlag({ hidden: true }),
    'max-runs': { ...runFlags['max-runs'], hidden: true },
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Tasks);
    const options = runOptionsOf(flags);
    const source = flags['from-commit'] ?? flags['from-history'];
    if (source !== undefined)
      return this.make(source, { testCommand: flags['test-cmd'], report: flags['test-report'] }, options);
    if (flags['test-cmd'] !== undefined) this.error('--test-cmd goes with --from-commit or --from-history.');
    const selection = { ids: flags.task ?? flags.case, levels: flags.level, arms: flags.arms };
    if (flags.verify) return this.verify(flags.bundled, selection, options);

    const [{ withTaskSet }, { tasksPlanner }] = await Promise.all([
      import('../modes/tasks/task-set.js'),
      import('../modes/tasks/planner.js'),
    ]);
    await withTaskSet(process.cwd(), flags, (set) => this.runMode(tasksPlanner(set, selection), options, set.project));
  }

  private async verify(bundled: boolean, selection: TaskSelection, options: RunOptions): Promise<void> {
    const [{ withTaskSet }, { verifyTasks }, { verifiedTaskBlocks }, { print }] = await Promise.all([
      import('../modes/tasks/task-set.js'),
      import('../modes/tasks/verify-and-make.js'),
      import('../ui/task-checks.js'),
      import('../ui/print.js'),
    ]);
    await this.withDisplay(options, (_, signal) =>
      withTaskSet(process.cwd(), { bundled }, async (set) => {
        const tasks = await verifyTasks(set, selection, options, signal);
        const ok = tasks.every((task) => task.ok);
        if (options.json) this.printJson({ ok, tasks });
        else print(verifiedTaskBlocks(tasks, set.notes));
        return ok ? 0 : EXIT.failed;
      }),
    );
  }

  private async make(source: string | number, settings: MakeSettings, options: RunOptions): Promise<void> {
    const [{ makeTasks }, { madeTaskBlocks }, { print }] = await Promise.all([
      import('../modes/tasks/verify-and-make.js'),
      import('../ui/task-checks.js'),
      import('../ui/print.js'),
    ]);
    await this.withDisplay(options, async (display, signal) => {
      const tell = (text: string): void => display.onEvent({ type: 'notice', level: 'info', text });
      const tasks = await makeTasks(process.cwd(), source, { ...options, ...settings, signal, tell });
      if (options.json) this.printJson({ tasks });
      else print(madeTaskBlocks(tasks, typeof source === 'number' ? source : 1));
      return 0;
    });
  }
}
