import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openShop } from './support/shop.ts';
import './service.test.ts';

test('GET /health answers ok without a caller', async () => {
  const { call } = await openShop();
  assert.deepEqual(await call('GET', '/health'), { status: 200, body: { status: 'ok' } });
});

test('other methods on /health are unknown routes', async () => {
  const { call } = await openShop();
  for (const method of ['POST', 'DELETE']) assert.equal((await call(method, '/health')).status, 404);
});
