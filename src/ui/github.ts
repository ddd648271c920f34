import { appendFileSync } from 'node:fs';
import { annotationsOf, type Level, problemAnnotations } from '../github/annotations.js';
import type { Problem } from '../instructions/problem.js';
import { markdownOf } from '../report/formats/markdown.js';
import type { View } from '../report/view/view.js';

/** Inside GitHub Actions, a result also becomes annotations and the step's summary. */
export function tellGitHub(view: View): void {
  const { GITHUB_STEP_SUMMARY } = process.env;
  annotate(annotationsOf(view));
  if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, markdownOf(view));
}

export function annotateProblems(problems: readonly Problem[], level: Level): void {
  annotate(problemAnnotations(problems, level));
}

function annotate(lines: string[]): void {
  if (process.env.GITHUB_ACTIONS === 'true') for (const line of lines) process.stderr.write(`${line}\n`);
}
