import { readFileSync } from 'node:fs';

export const exampleText = readFileSync(new URL('fixtures/evaluation.json', import.meta.url), 'utf8');

/** The example, after `edit` has changed its one experiment. */
export function example(edit = () => {}, id = 'a') {
  const evaluation = JSON.parse(exampleText);
  evaluation.agent.id = id;
  edit(evaluation.experiments.A, evaluation);
  return evaluation;
}
