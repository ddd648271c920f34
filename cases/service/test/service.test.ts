import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Cache } from '../src/utils/cache.ts';
import { formatCents, splitCents } from '../src/utils/money.ts';
import { parseUser } from '../src/utils/parseUser.ts';
import { nextRenewal } from '../src/utils/renewal.ts';
import { openShop } from './support/shop.ts';

describe('router', () => {
  it('answers 404 for an unknown path', async () => {
    const { call } = await openShop();
    assert.deepEqual(await call('GET', '/nowhere'), { status: 404, body: { error: 'not_found' } });
  });
});

describe('orders', () => {
  it('charges the total and takes the stock', async () => {
    const { order, stock, charges } = await openShop();
    const { status, body } = await order('usr_1', ['tea', 2], ['jam', 1]);
    assert.deepEqual([status, body.totalCents, charges, await stock('tea')], [201, 1225, [1225], 3]);
  });

  it('refuses more than is in stock', async () => {
    const { order } = await openShop();
    assert.deepEqual(await order('usr_1', ['jam', 3]), { status: 409, body: { error: 'out_of_stock' } });
  });

  it('refuses an unknown caller', async () => {
    const { order } = await openShop();
    assert.equal((await order('usr_9', ['tea', 1])).status, 401);
  });

  it('shows an order to its owner alone', async () => {
    const { call, order } = await openShop();
    const { body } = await order('usr_1', ['tea', 1]);
    assert.equal((await call('GET', `/orders/${body.id}`, { user: 'usr_2' })).status, 404);
    assert.deepEqual((await call('GET', '/orders', { user: 'usr_1' })).body.orders, [body]);
  });

  it('refunds and restocks a cancelled order', async () => {
    const { call, order, stock, refunds } = await openShop();
    const { body } = await order('usr_1', ['tea', 2]);
    const cancelled = await call('POST', `/orders/${body.id}/cancel`, { user: 'usr_1' });
    assert.deepEqual([cancelled.body.status, refunds, await stock('tea')], ['cancelled', ['chg_1'], 5]);
  });
});

describe('utils', () => {
  it('reads a name', () => assert.equal(parseUser({ name: ' Ada ' }), 'Ada'));
  it('formats cents', () => assert.equal(formatCents(-1205), '-12.05'));
  it('splits cents', () => assert.deepEqual(splitCents(900, [1, 2]), [300, 600]));

  it('finds the next renewal', () => {
    const renewal = nextRenewal('2030-01-15', 'UTC', new Date('2030-03-20T12:00:00Z'));
    assert.equal(renewal.toISOString(), '2030-04-15T00:00:00.000Z');
  });

  it('caches a value', async () => {
    const cache = new Cache<string>({ ttlMs: 1000, maxEntries: 2, now: () => 0 });
    await cache.get('key', async () => 'first');
    assert.equal(await cache.get('key', async () => 'second'), 'first');
  });
});
