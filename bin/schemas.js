import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { caseFileSchema } from '../dist/suite/case-schema.js';
import { configSchema } from '../dist/suite/config-schema.js';
import { jsonSchemaOf } from '../dist/suite/json-schema.js';

/** Each is published as docs/schemas/NAME.json. */
const SCHEMAS = {
  cases: caseFileSchema,
  config: configSchema,
};

export const folder = new URL('../docs/schemas/', import.meta.url);

export const schemaFiles = Object.entries(SCHEMAS).map(([name, schema]) => ({
  name: `${name}.json`,
  text: `${JSON.stringify(jsonSchemaOf(schema, `agents-bench ${name}`), null, 2)}\n`,
}));

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  mkdirSync(folder, { recursive: true });
  for (const { name, text } of schemaFiles) writeFileSync(new URL(name, folder), text);
}
