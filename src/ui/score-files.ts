import { projectRoot } from '../ledger/locate.js';
import { readEvaluations } from '../scoring/evaluation-file.js';
import { rubricOf } from '../scoring/rubric.js';
import { scorecardOf } from '../scoring/scorecard.js';
import { loadConfig } from '../suite/config.js';
import { findSuiteHome } from '../suite/folder.js';
import { printScores } from './scores.js';

export async function scoreFiles(files: string[], profile: string | undefined, json: boolean): Promise<void> {
  const root = await projectRoot(process.cwd());
  const rubric = rubricOf((await loadConfig(root, findSuiteHome(root, process.cwd()))).rubric);
  printScores(scorecardOf(await readEvaluations(process.cwd(), files, rubric), rubric, profile), json);
}
