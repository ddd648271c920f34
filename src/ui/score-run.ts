import { rateDemoRun } from '../demo/demo-score.js';
import { EXIT } from '../exit-codes.js';
import { askForSelfRatings, estimateSelfRatings, refuseSimulated } from '../modes/tasks/score-self.js';
import { openRatedRun, type RatedRun, writeScores } from '../modes/tasks/score.js';
import type { Project, RunContext } from '../pipeline/context.js';
import { openProjectOrFolder } from '../pipeline/project.js';
import { weightsOf } from '../scoring/scorecard.js';
import { printJson } from './json.js';
import { text } from './layout/blocks.js';
import { print } from './print.js';
import { rateRun } from './rate/rate-run.js';
import { estimateBlocks } from './run/plan.js';
import { printScores } from './scores.js';

interface Wanted {
  run: string;
  profile: string | undefined;
}

/** Returns the exit code, as the next two do. */
export async function scoreRun(
  wanted: Wanted,
  { rate, rater, json }: { rate: boolean; rater?: string; json: boolean },
): Promise<number> {
  const { rated } = await open(wanted);
  const ending = rate ? await rateRun(rated, rater) : 'show-scores';
  if (ending === 'show-scores') printScores(writeScores(rated, wanted.profile), json, rated.run);
  return ending === 'interrupted' ? EXIT.interrupted : 0;
}

export async function selfRateRun(wanted: Wanted, context: Omit<RunContext, 'project'>): Promise<number> {
  const { rated, project } = await open(wanted);
  const { json, dryRun, concurrency } = context.options;
  refuseSimulated(rated.run.plan);
  const estimate = estimateSelfRatings(rated, concurrency);
  const pending = estimate.calls[1] > 0;
  const plan = pending
    ? estimateBlocks('Plan: self-ratings', estimate, rated.run.plan.agents)
    : [text('There is no diff left to ask about.')];
  if (dryRun && json) printJson({ format: 1, mode: 'score', dryRun, estimate });
  else print(plan, dryRun ? process.stdout : process.stderr);
  if (dryRun || (pending && !(await context.display.confirm('Start?')))) return 0;
  const answered = pending ? await askForSelfRatings(rated, { ...context, project }) : undefined;
  printScores(writeScores(rated, wanted.profile), json, rated.run);
  return answered === 0 ? EXIT.unmeasured : 0;
}

export async function scoreDemo(context: RunContext): Promise<number> {
  const rated = await rateDemoRun(context);
  if (rated) printScores(writeScores(rated, undefined), context.options.json, rated.run);
  return 0;
}

async function open({ run, profile }: Wanted): Promise<{ rated: RatedRun; project: Project }> {
  const project = await openProjectOrFolder(process.cwd());
  const rated = await openRatedRun(process.cwd(), run, project);
  // A misspelt profile is refused before anyone has rated or paid.
  if (profile !== undefined) weightsOf(profile, rated.rubric);
  return { rated, project };
}
