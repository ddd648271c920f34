import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { locateRun } from '../../ledger/locate.js';
import { readRun, trialsOf } from '../../ledger/read.js';
import type { Rubric } from '../../ledger/rubric.js';
import type { Run } from '../../ledger/types.js';
import type { Project } from '../../pipeline/context.js';
import { summaryPage } from '../../report/page/summary-page.js';
import { makeRealFolder, replaceFile } from '../../replace-file.js';
import { reportOf } from '../../report/trials/report.js';
import { summarize } from '../../report/trials/summary.js';
import { isRunOf } from '../../report/trials/trial-mode.js';
import { count } from '../../report/view/numbers.js';
import { evaluationsOf, ratableTrials } from '../../scoring/from-run.js';
import { MADE_UP } from '../../scoring/made-up.js';
import { Ratings, scoresFolderOf } from '../../scoring/ratings.js';
import { rubricOf } from '../../scoring/rubric.js';
import { fixedRubricOf } from '../../scoring/run-rubric.js';
import { scorecardOf } from '../../scoring/scorecard.js';
import type { Scorecard } from '../../scoring/types.js';
import { tasksMode } from './mode.js';

export interface RatedRun {
  run: Run;
  rubric: Rubric;
  ratings: Ratings;
}

/** A run from elsewhere is scored by its own rubric, whatever the config here says. */
export async function openRatedRun(cwd: string, wanted: string, { config, reportsFolder }: Project): Promise<RatedRun> {
  const run = readRun(await locateRun(cwd, wanted));
  const isOurs = existsSync(reportsFolder) && realpathSync(reportsFolder) === realpathSync(dirname(run.folder));
  const rubric = fixedRubricOf(run, isOurs ? rubricOf(config.rubric).settings : undefined);
  return { run, rubric, ratings: new Ratings(run, rubric) };
}

/** Writes each agent's evaluation.json, and the run's page with the scores in it, beside the run. */
export function writeScores(rated: RatedRun, profile: string | undefined): Scorecard {
  const { run, rubric, ratings } = rated;
  const caveats = caveatsOf(rated);
  const evaluations = evaluationsOf(run, ratings, rubric).map((evaluation) => ({ ...evaluation, caveats }));
  const card = scorecardOf(evaluations, rubric, profile);
  const withheld = isRunOf(tasksMode, run) ? summarize(tasksMode, run).leaderboard.withheld : [];
  const scorecard = {
    ...card,
    orders: withheld.length > 0 ? [] : card.orders,
    notes: [...card.notes, ...withheld.map((reason) => `No order of agents is shown. ${reason}`)],
  };
  makeRealFolder(scoresFolderOf(run));
  for (const evaluation of evaluations) {
    const folder = join(scoresFolderOf(run), encodeURIComponent(evaluation.agent.id).replaceAll('.', '%2E'));
    makeRealFolder(folder);
    replaceFile(join(folder, 'evaluation.json'), `${JSON.stringify(evaluation, null, 2)}\n`);
  }
  replaceFile(join(scoresFolderOf(run), 'summary.html'), summaryPage(reportOf(tasksMode, run).view, scorecard));
  return scorecard;
}

function caveatsOf({ run, ratings }: RatedRun): string[] {
  const { agents } = run.plan;
  const trials = ratableTrials(run);
  const outages = trialsOf(run).length - trials.length;
  return [
    agents.some(({ simulated }) => simulated) && 'Simulated: no model did this work.',
    trials.some(({ id }) => ratings.of(id, 'human').has(MADE_UP)) &&
      'The ratings are made up: no person and no model gave them.',
    agents.some(({ billing }) => billing === 'subscription') && 'Dollars are API-equivalent.',
    outages > 0 && `Left out, since there is no work to rate: ${count(outages, 'outage')}.`,
  ].filter((caveat) => typeof caveat === 'string');
}
