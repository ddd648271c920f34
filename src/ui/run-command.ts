import type { Display, Project, RunOptions } from '../pipeline/context.js';
import type { Planner } from '../pipeline/planner.js';
import { BaseCommand } from './base-command.js';

/** Commands that call agents extend this class. Its imports wait until it runs, so that `--help` stays quick. */
export abstract class RunCommand extends BaseCommand {
  protected async runMode(planner: Planner, options: RunOptions, project?: Project): Promise<void> {
    await this.withDisplay(options, async (display, signal) => {
      const [{ runExperiment }, { openProject }] = await Promise.all([
        import('../pipeline/run.js'),
        import('../pipeline/project.js'),
      ]);
      return runExperiment(planner, {
        project: project ?? (await openProject(process.cwd())),
        options,
        display,
        signal,
      });
    });
  }

  /** Gives `work` a display and Ctrl-C, and exits with the code that it returns. */
  protected async withDisplay(
    options: RunOptions,
    work: (display: Display, signal: AbortSignal) => Promise<number>,
  ): Promise<void> {
    const [{ openDisplay }, { untilInterrupted }] = await Promise.all([
      import('./display.js'),
      import('../pipeline/interrupt.js'),
    ]);
    const display = await openDisplay(options);
    try {
      process.exitCode = await untilInterrupted((signal) => work(display, signal));
    } finally {
      await display.close();
    }
  }
}
