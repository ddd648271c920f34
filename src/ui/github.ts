import { appendFileSync } from 'node:fs';
import { annotationsOf } from '../github/annotations.js';
import { markdownOf } from '../report/formats/markdown.js';
import type { View } from '../report/view/view.js';

/** Inside GitHub Actions, a result also becomes annotations and the step's summary. */
export function tellGitHub(view: View): void {
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY } = process.env;
  if (GITHUB_ACTIONS === 'true') for (const line of annotationsOf(view)) process.stderr.write(`${line}\n`);
  if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, markdownOf(view));
}
