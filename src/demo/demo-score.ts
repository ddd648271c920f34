import { UserError } from '../errors.js';
import { openRatedRun, type RatedRun } from '../modes/tasks/score.js';
import type { Project, RunContext } from '../pipeline/context.js';
import { approve } from '../pipeline/plan.js';
import type { Planner } from '../pipeline/planner.js';
import { performRun, type FinishedRun, planRun } from '../pipeline/run.js';
import { makeUpRatings } from '../scoring/made-up.js';
import { withTasksDemo } from './demo-tasks.js';

/** Runs the tasks demo briefly, and makes up ratings for it. Returns undefined after a dry run or Ctrl-C. */
export async function rateDemoRun(context: RunContext): Promise<RatedRun | undefined> {
  if (context.options.agents) {
    throw new UserError(
      'This demo makes up its ratings, so it takes no real agent.',
      'Run "agents-bench demo tasks --agent NAME", and then "agents-bench score --run" on that run.',
    );
  }
  const options = { ...context.options, runs: context.options.runs ?? 1 };
  const runTasks = async (planner: Planner, project: Project): Promise<FinishedRun | undefined> => {
    const inSample = { ...context, project, options };
    const planned = await planRun(planner, inSample);
    return (await approve(planned, inSample)) ? performRun(planned, inSample) : undefined;
  };
  const finished = await withTasksDemo(context.project, runTasks, { levels: ['L2'] });
  await context.display.close();
  if (!finished || context.signal.aborted) return undefined;
  const rated = await openRatedRun(process.cwd(), finished.run.folder, context.project);
  makeUpRatings(rated.run, rated.ratings, rated.rubric);
  return rated;
}
