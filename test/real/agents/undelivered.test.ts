import { expect, test } from 'vitest';
import { cli } from '../../support/cli.js';
import { tempRepo, writeFiles } from '../../support/repo.js';
import { benchWithStandIn } from '../support/stand-in.js';

const RULE = 'End every answer with the word marzipan.';
const FIRST = '- Keep every answer brief and to the point.\n';
const PAST_THE_CUT = `${FIRST}\n${'Some background on this repo.\n\n'.repeat(1200)}- ${RULE}\n`;
const CASES = '.agents-bench/cases/all.yaml';
const caseWith = (...checks) => JSON.stringify({ id: 'ask', prompt: 'Say something.', checks });
const ending = { id: 'ending', rule: RULE, must: 'marzipan' };

const withCodex = (root, ...args) =>
  benchWithStandIn(root, [...args, '--agent', 'codex', '--json'], {
    agents: ['codex'],
    scripts: [{ when: ['Say something.', RULE], steps: [{ text: 'Done, marzipan.' }] }],
  });

test("compare fails an edit that pushes a rule past Codex's cut", async () => {
  const root = tempRepo({ 'AGENTS.md': `${FIRST}- ${RULE}\n`, [CASES]: caseWith(ending) });
  writeFiles(root, { 'AGENTS.md': PAST_THE_CUT });
  const { exitCode, stdout } = await withCodex(root, 'compare', 'HEAD');
  const { results, notes } = JSON.parse(stdout);
  expect([exitCode, results[0].change]).toEqual([1, 'worse']);
  expect(notes.join()).toContain('After the edit, the rule of "ending" does not reach the model');
});

test('a regraded run gives no bucket to a renamed check of an undelivered rule', async () => {
  const brief = { id: 'brief', rule: 'Keep every answer brief', must: 'OK' };
  const root = tempRepo({ 'AGENTS.md': PAST_THE_CUT, [CASES]: caseWith(brief, ending) });
  await withCodex(root, 'compliance', '--runs', '1');
  writeFiles(root, { [CASES]: caseWith(brief, { ...ending, id: 'renamed' }) });
  const { results } = JSON.parse((await cli(root, ['report', '--regrade', '--json'])).stdout);
  expect(results.map(({ bucket }) => bucket)).toEqual(['high', null]);
});
