import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { expect, test } from 'vitest';
import { Assignments } from '../../src/queue/worker/assignments.js';
import { requireAgent, requireEnvironment, requireShares } from '../../src/queue/worker/requirements.js';
import { tempFolder } from '../support/repo.js';

test('an assignment runs once however often it is delivered, and never without permission', async () => {
  let calls = 0;
  const work = async () => `call ${++calls}`;
  const assignments = new Assignments(pLimit(2), new AbortController().signal, () => {});
  const [first, dropped] = [assignments.deliver(1, work), assignments.deliver(2, work)];
  await expect.poll(() => assignments.state.asking).toEqual([1, 2]);
  assignments.drop(2);
  await expect(dropped).rejects.toThrow();
  expect(calls).toBe(0);
  assignments.start(1);
  expect([await first, await assignments.deliver(1, work)]).toEqual(['call 1', 'call 1']);
});

test.each([
  [['localhost:5432'], ['127.0.0.1'], true],
  [['db.corp:1'], ['*.corp'], true],
  ['all', 'all', true],
  [['localhost'], ['localhost:5432'], false],
  [['*.corp'], ['db.corp'], false],
  ['all', ['localhost'], false],
])('a run that needs %j on a worker that allows %j: %s', (network, own, isAccepted) => {
  const attempt = expect(() => requireEnvironment({ network }, { config: { network: own } }));
  (isAccepted ? attempt.not : attempt).toThrow();
});

test('a worker declines another version of the agent', async () => {
  const root = tempFolder({ codex: '#!/bin/sh\necho codex-cli 1.2.3\n' });
  chmodSync(join(root, 'codex'), 0o755);
  const codex = { args: [], passEnv: [], env: { PATH: root, CODEX_HOME: root, CODEX_API_KEY: 'dummy' } };
  const worker = { root, agents: ['codex'], sandbox: 'none', config: { agents: { codex } } };
  const planned = { key: 'codex', kind: 'codex', version: '1.2.3', model: 'some-model' };
  expect((await requireAgent(planned, worker)).identity).toMatchObject(planned);
  await expect(requireAgent({ ...planned, version: '1.3.0' }, worker)).rejects.toThrow(
    "its codex has version 1.2.3, and the run's has 1.3.0",
  );
});

test('a worker shares only folders that its own config names', async () => {
  const root = tempFolder({ 'app/[id]/node_modules/a': '', 'private/a': '' });
  const share = (path) => requireShares([path], root, ['node_modules']);
  expect(await share('app/[id]/node_modules')).toEqual(['/app/\\[id]/node_modules']);
  for (const path of ['private', 'node_modules', '../node_modules']) await expect(share(path)).rejects.toThrow(path);
});
