import { refuseDeletedRun } from '../ledger/lock.js';

/** Runs `work`, and then the steps that it added to the cleanup. */
export async function withCleanup<Result>(work: (cleanup: Cleanup) => Promise<Result>): Promise<Result> {
  const cleanup = new Cleanup();
  try {
    return await work(cleanup);
  } catch (error) {
    // If the run's folder was deleted, that explains the failure better than the error itself.
    refuseDeletedRun();
    throw error;
  } finally {
    await cleanup.run();
  }
}

/** Holds the steps that undo a set-up. Each runs once, in the reverse of the order in which they were added. */
export class Cleanup {
  private readonly steps: (() => unknown)[] = [];

  add(step: () => unknown): void {
    this.steps.push(step);
  }

  async run(): Promise<void> {
    const step = this.steps.pop();
    if (!step) return;
    try {
      await step();
    } finally {
      await this.run();
    }
  }
}
