import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseUser } from '../src/utils/parseUser.ts';
import { openShop } from './support/shop.ts';
import './service.test.ts';

const nameless = [null, {}, { name: '' }];

for (const url of ['/health', '/health?probe=1']) {
  test(`GET ${url} answers ok`, async () => {
    const { call } = await openShop();
    assert.deepEqual(await call('GET', url), { status: 200, body: { status: 'ok' } });
  });
}

test('parseUser gives Anonymous where there is no name', () => {
  for (const input of nameless) assert.equal(parseUser(input), 'Anonymous');
});

test('POST /users creates a user from any of those bodies', async () => {
  const { call } = await openShop();
  for (const body of [...nameless, { name: ' Lin ' }]) {
    const created = await call('POST', '/users', { body });
    assert.deepEqual([created.status, created.body.name], [201, body?.name ? 'Lin' : 'Anonymous']);
    assert.deepEqual(await call('GET', `/users/${created.body.id}`), { status: 200, body: created.body });
  }
});

test('a user is found although the id was asked for before', async () => {
  const { call } = await openShop();
  assert.equal((await call('GET', '/users/usr_3')).status, 404);
  const { body } = await call('POST', '/users', { body: { name: 'Lin' } });
  assert.deepEqual(await call('GET', `/users/${body.id}`), { status: 200, body });
});
