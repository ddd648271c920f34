import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { evaluationSchemaWith } from '../dist/scoring/evaluation-schema.js';
import { caseFileSchema, checkFileSchema } from '../dist/suite/case-schema.js';
import { configSchema } from '../dist/suite/config-schema.js';
import { jsonSchemaOf } from '../dist/suite/json-schema.js';
import { RATED_ITEMS } from '../dist/suite/rubric-schema.js';
import { taskSchema } from '../dist/tasks/schema.js';

const mayNotApply = [...RATED_ITEMS, 'human', 'review', 'score'];
const notApplying = Object.fromEntries(mayNotApply.map((key) => [key, '^\\s*[nN]/?[aA]\\s*$']));

/** Each is published as docs/schemas/NAME.json. */
const SCHEMAS = {
  cases: { schema: caseFileSchema },
  checks: { schema: checkFileSchema },
  config: { schema: configSchema },
  task: { schema: taskSchema, spellings: { difficulty: '^l[123]$' } },
  evaluation: { schema: evaluationSchemaWith(), spellings: notApplying },
};

export const folder = new URL('../docs/schemas/', import.meta.url);

export const schemaFiles = Object.entries(SCHEMAS).map(([name, { schema, spellings }]) => ({
  name: `${name}.json`,
  text: `${JSON.stringify(jsonSchemaOf(schema, `agents-bench ${name}`, spellings), null, 2)}\n`,
}));

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  mkdirSync(folder, { recursive: true });
  for (const { name, text } of schemaFiles) writeFileSync(new URL(name, folder), text);
}
