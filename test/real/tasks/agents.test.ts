import { expect, it } from 'vitest';
import { tempFolder } from '../../support/repo.js';
import { AGENTS } from '../support/clis.js';
import { benchWithStandIn } from '../support/stand-in.js';

const FIX = 'export const parseUser = (input: unknown) => (input as { name?: string })?.name?.trim() || `Anonymous`;';

it.each(AGENTS)('%s solves a bundled task with a stand-in model', async (agent) => {
  const steps = [{ shell: `echo '${FIX}' > src/utils/parseUser.ts && npm test` }, { text: 'Fixed.' }];
  const { stdout, stderr, requests } = await benchWithStandIn(
    tempFolder(),
    ['tasks', '--agent', agent, '--task', 'fix-null-check', '--runs', '1', '--json'],
    { agents: [agent], scripts: [{ when: ['Task: fix-null-check'], steps }] },
  );
  expect(stdout, stderr).not.toBe('');
  expect(JSON.parse(stdout).results[0].trials).toMatchObject([{ status: 'success', tests: { passed: 16, total: 16 } }]);
  const sent = JSON.stringify(requests);
  expect(sent).toContain('refunds and restocks a cancelled order');
  expect(sent).not.toContain('a name of white space is Anonymous');
});
