import { join } from 'node:path';
import { UserError } from '../errors.js';
import { makeUpRatings } from '../scoring/made-up.js';
import type { Display } from '../ui/types.js';
import type { Session } from '../modes/mode.js';
import { runExperiment } from '../modes/run/session.js';
import { openRatedRun, type RatedRun } from '../modes/tasks/score.js';
import { withTasksDemo } from './demo-tasks.js';

/** A short run of the tasks demo, with ratings made up for it. Undefined after a dry run or Ctrl-C. */
export async function rateDemoRun(session: Session): Promise<RatedRun | undefined> {
  if (session.options.agents) {
    throw new UserError(
      'This demo makes up its ratings, so it takes no real agent.',
      'Run "agents-bench demo tasks --agent NAME", and then "agents-bench score --run" on that run.',
    );
  }
  let name: string | undefined;
  const display: Display = {
    ...session.display,
    showResult(summary) {
      name = summary.run;
      return session.display.close();
    },
  };
  const options = { ...session.options, runs: session.options.runs ?? 1 };
  await withTasksDemo(
    session.project,
    async (mode, project) => {
      await runExperiment(mode, { ...session, project, options, display });
    },
    { levels: ['L2'] },
  );
  if (name === undefined || session.signal.aborted) return undefined;
  const rated = await openRatedRun(process.cwd(), join(session.project.reportsFolder, name), session.project);
  makeUpRatings(rated.run, rated.ratings, rated.rubric);
  return rated;
}
