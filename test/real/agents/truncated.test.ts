import { expect, test } from 'vitest';
import { ONE_CASE, RULES } from '../../support/project.js';
import { tempRepo } from '../../support/repo.js';
import { benchWithStandIn } from '../support/stand-in.js';

test('a prompt that the server cut down to its context is an overflow, and no failure', async () => {
  const root = tempRepo({ 'AGENTS.md': RULES, '.agents-bench/cases/all.yaml': JSON.stringify(ONE_CASE) });
  // As Ollama does by default, the server reads 4,096 tokens of any prompt and does not complain.
  const steps = [{ text: 'Run make check.', usage: { input: 4096, cached: 0, output: 5 } }];
  const { stdout } = await benchWithStandIn(
    root,
    ['decay', '--agent', 'codex', '--depths', '1k,5k', '--runs', '1', '--json'],
    { agents: ['codex'], scripts: [{ steps }] },
  );
  expect(JSON.parse(stdout).results[0].depths).toMatchObject([
    { tokens: 0, failed: 1 },
    { tokens: 1000, failed: 1 },
    { tokens: 5000, failed: 0, outages: 1 },
  ]);
});
