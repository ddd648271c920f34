import { expect, test } from 'vitest';
import { SAMPLE } from '../../src/self-test/sample.js';
import { cli } from '../support/cli.js';
import { project, RULES } from '../support/project.js';
import { writeFiles } from '../support/repo.js';

test.each([
  'compliance --runs 1',
  'check',
  'compare HEAD --runs 1',
  'decay --depths 1k --runs 1',
  'ablate names',
  'improve names',
  'improve names --try Test.',
  'tasks',
])('%s starts by showing what the repo contradicts', async (command) => {
  const tasks = Object.entries(SAMPLE).filter(([path]) => !path.endsWith('config.yaml'));
  const { root } = project({
    files: { ...Object.fromEntries(tasks), 'package.json': '{ "scripts": { "test": "a" } }' },
  });
  writeFiles(root, { 'AGENTS.md': `${RULES}\nPrices live in \`src/prices.ts\`.\n` });
  const { stderr } = await cli(root, [...command.split(' '), '--no-sandbox', '--max-calls', '40']);
  expect(stderr).toMatch(/^The repo contradicts its instructions in 1 place\n +AGENTS\.md:5 .*src\/prices\.ts/);
});
