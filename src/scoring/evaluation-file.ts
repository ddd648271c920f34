import stripJsonComments from 'strip-json-comments';
import { messageOf, UserError } from '../errors.js';
import type { Rubric } from '../ledger/rubric.js';
import { parseYamlDocument, type Path } from '../suite/yaml-document.js';
import { readYamlText, validate } from '../suite/yaml-file.js';
import { type Evaluation, evaluationSchemaWith } from './evaluation-schema.js';

/** Paths are given from `cwd`. No agent may have the same experiment in two of the files. */
export async function readEvaluations(cwd: string, files: readonly string[], rubric: Rubric): Promise<Evaluation[]> {
  const evaluations: Evaluation[] = [];
  const seenIn = new Map<string, string>();
  for (const file of new Set(files)) {
    const evaluation = parseEvaluation(await readYamlText(cwd, file), file, rubric);
    const names = Object.keys(evaluation.experiments);
    if (names.length === 0) throw new UserError('"experiments" is empty.', 'Add one to score.', { file });
    for (const name of names) {
      const entry = `Experiment "${name}" of agent "${evaluation.agent.id}"`;
      const other = seenIn.get(entry);
      if (other) throw new UserError(`${entry} is also in ${other}.`, 'Give each agent its own "id".', { file });
      seenIn.set(entry, file);
    }
    evaluations.push(evaluation);
  }
  return evaluations;
}

/** JSON is YAML, and the YAML reader knows lines, limits and repeated keys. It is too lenient to judge the syntax. */
function parseEvaluation(text: string, file: string, { items }: Rubric): Evaluation {
  const json = stripJsonComments(text, { trailingCommas: true });
  checkSyntax(json, file);
  const document = parseYamlDocument(json.replaceAll('\t', ' '), file);
  let faultyField: Path = [];
  const placeOf: typeof document.placeOf = (path) => document.placeOf((faultyField = path));
  try {
    return validate({ ...document, placeOf }, evaluationSchemaWith(items.map(({ id }) => id)));
  } catch (error) {
    if (!(error instanceof UserError) || faultyField.length === 0) throw error;
    throw new UserError(`${faultyField.join('.')}: ${error.problem}`, error.nextStep, error.place);
  }
}

function checkSyntax(json: string, file: string): void {
  try {
    JSON.parse(json);
  } catch (error) {
    const offset = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = offset === undefined ? undefined : json.slice(0, Number(offset)).split('\n').length;
    throw new UserError(`This is not valid JSON: ${messageOf(error)}`, 'Check its quotes, commas and brackets.', {
      file,
      line,
    });
  }
}
