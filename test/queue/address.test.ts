import { expect, test } from 'vitest';
import { parseQueueAddress } from '../../src/queue/address.js';
import { cli } from '../support/cli.js';
import { freePort } from '../support/farm.js';
import { project } from '../support/project.js';

test.each([
  ['redis://box', 'redis://box', { host: 'box', port: 6379, db: 0 }],
  ['redis://:p%40ss@box:7/2', 'redis://box:7/2', { port: 7, db: 2, password: 'p@ss' }],
  ['rediss://me:pw@box.example', 'rediss://me@box.example', { username: 'me', tls: { servername: 'box.example' } }],
  ['redis://secret@[::1]:7', 'redis://[::1]:7', { host: '::1' }],
])('%s is shown as %s', (typed, shown, options) => {
  expect(parseQueueAddress(typed)).toMatchObject({ shown, options });
});

test.each([
  'secret',
  'http://:secret@box',
  'redis://:sec/ret@box',
  'redis://box?password=secret',
  'redis://:secret%@b',
])('%s is refused without being repeated', (typed) => {
  expect(() => parseQueueAddress(typed)).toThrow(/^--queue is not the address(?![^]*sec\/?ret)/);
});

test.each(['compliance', 'worker'])('%s says that Redis cannot be reached, and calls nothing', async (command) => {
  const { root, calls } = project();
  const address = `127.0.0.1:${await freePort()}`;
  const { exitCode, stderr } = await cli(root, [command, '--no-sandbox', '--queue', `redis://:secret@${address}`]);
  expect([exitCode, calls()]).toEqual([2, 0]);
  expect(stderr).toContain(`Redis at redis://${address} cannot be reached`);
  expect(stderr).not.toContain('secret');
});
