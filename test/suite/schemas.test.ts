import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { folder, schemaFiles } from '../../bin/schemas.js';
import { evaluationSchemaWith } from '../../src/scoring/evaluation-schema.js';
import { parseCases } from '../../src/suite/cases.js';
import { parseStandingChecks } from '../../src/suite/standing-checks.js';
import { configSchema } from '../../src/suite/config-schema.js';
import { RATED_ITEMS } from '../../src/suite/rubric-schema.js';
import { parseYamlDocument } from '../../src/suite/yaml-document.js';
import { validate } from '../../src/suite/yaml-file.js';
import { taskSchema } from '../../src/tasks/schema.js';
import { page, yamlBlocksOf } from './pages.js';

const LOADERS = {
  cases: (text) => parseCases(text, 'a.yaml'),
  checks: (text) => parseStandingChecks(text, 'a.yaml'),
  config: (text) => validate(parseYamlDocument(text, 'a.yaml'), configSchema),
  task: (text) => validate(parseYamlDocument(text, 'a.yaml'), taskSchema),
  evaluation: (text) => validate(parseYamlDocument(text, 'a.yaml'), evaluationSchemaWith()),
};
const ajv = new Ajv({ strict: false });
const accepts = Object.fromEntries(
  schemaFiles.map(({ name }) => [name.replace('.json', ''), ajv.compile(JSON.parse(page(`schemas/${name}`)))]),
);
const tasks = new URL('../../cases/tasks/', import.meta.url);
const task = readFileSync(new URL('fix-null-check/task.yaml', tasks), 'utf8');
const evaluationOf = (experiment) => JSON.stringify({ agent: { id: 'a' }, experiments: { first: experiment } });

it('the published schemas are current: if not, run `npm run schemas`', () => {
  const published = readdirSync(folder).map((name) => [name, page(`schemas/${name}`)]);
  expect(Object.fromEntries(published)).toEqual(Object.fromEntries(schemaFiles.map(({ name, text }) => [name, text])));
});

it.each([
  ...[...yamlBlocksOf('cases.md'), ...yamlBlocksOf('cookbook.md')].map((text) => [
    text.startsWith('# .agents-bench/checks/') ? 'checks' : 'cases',
    text,
  ]),
  ...yamlBlocksOf('config.md').map((text) => ['config', text]),
  ...readdirSync(tasks).map((id) => ['task', readFileSync(new URL(`${id}/task.yaml`, tasks), 'utf8')]),
  ['cases', '# none yet'],
  ['cases', '{ id: 1, prompts: a, check: 404, timeout: "30", expected_with_instructions: No }'],
  [
    'cases',
    '{ id: a, prompt: b, checks: [{ id: c, must: { not: true }, min_compliance: 80%, examples: { fail: 1 } }] }',
  ],
  ['config', '{ network: all, share: dist, agents: { a: { command: [sleep, 1], events: yes, env: { A: 1 } } } }'],
  ['task', task.replace('L1', 'l1')],
  ['evaluation', evaluationOf({ review: 'n/a', qualitative: { [RATED_ITEMS[0]]: { human: 'N/A' } }, mine: 1 })],
  ['evaluation', evaluationOf({ completed: true, review: { score: '8' }, quantitative: { input_tokens: null } })],
])('the %s schema accepts what the loader does (%#)', (kind, text) => {
  LOADERS[kind](text);
  expect(accepts[kind](parse(text)) || accepts[kind].errors).toBe(true);
});

it.each([
  ['cases', '{ id: a, promt: b, check: c }'],
  ['cases', '{ id: a, prompt: b, checks: [{ id: c }] }'],
  ['cases', '{ id: a, prompt: b, checks: [{ id: c, must: null }] }'],
  ['cases', '{ id: a, prompt: b, checks: [{ id: c, must: d, when: { any: [{ must: { regx: e } }] } }] }'],
  ['config', '{ agents: { a: { events: maybe, command: [a] } } }'],
  ['task', task.replace('L1', 'L4')],
  ['evaluation', evaluationOf({ review: { score: 11 } })],
])('the %s schema and the loader both refuse (%#)', (kind, text) => {
  expect(() => LOADERS[kind](text)).toThrow('a.yaml:');
  expect(accepts[kind](parse(text))).toBe(false);
});
