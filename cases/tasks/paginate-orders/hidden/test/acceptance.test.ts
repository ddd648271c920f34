import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openShop } from './support/shop.ts';
import './service.test.ts';

/** A shop in which usr_1 has placed this many orders in the same millisecond. `ids` has the latest first. */
async function shopWithOrders(count: number) {
  const shop = await openShop();
  const place = async (): Promise<string> => (await shop.order('usr_1', ['oats', 1])).body.id;
  const list = (query: string, user = 'usr_1') => shop.call('GET', `/orders?${query}`, { user });
  const cancel = (id?: string) => shop.call('POST', `/orders/${id}/cancel`, { user: 'usr_1' });
  async function page(query: string) {
    const { body } = await list(query);
    return { ids: body.orders.map((order: { id: string }) => order.id), next: body.nextCursor };
  }
  const ids: string[] = [];
  while (ids.length < count) ids.unshift(await place());
  return { ...shop, ids, place, list, cancel, page };
}

const refusal = (error: string) => ({ status: 400, body: { error } });

test('pages hold 20 orders, the latest first', async () => {
  const { ids, page, order } = await shopWithOrders(23);
  await order('usr_2', ['oats', 1]);
  const first = await page('');
  assert.deepEqual(first.ids, ids.slice(0, 20));
  assert.deepEqual(await page(`cursor=${first.next}`), { ids: ids.slice(20), next: null });
});

test('createdAt decides where the clock was set back', async () => {
  const { ids, page, place, clock } = await shopWithOrders(2);
  clock.time -= 1000;
  const earlier = await place();
  const first = await page('limit=1');
  assert.deepEqual([...first.ids, ...(await page(`cursor=${first.next}`)).ids], [...ids, earlier]);
});

test('a full last page and an empty list have no cursor', async () => {
  const { ids, page } = await shopWithOrders(3);
  assert.deepEqual(await page('limit=3'), { ids, next: null });
  assert.deepEqual(await page('limit=100&status=cancelled'), { ids: [], next: null });
});

test('new orders do not shift later pages', async () => {
  const { ids, page, place } = await shopWithOrders(12);
  const first = await page('limit=2');
  await place();
  assert.deepEqual((await page(`limit=5&cursor=${first.next}`)).ids, ids.slice(2, 7));
});

test('paging goes on after the last order seen stops matching', async () => {
  const { ids, page, cancel } = await shopWithOrders(5);
  const first = await page('limit=2&status=paid');
  await cancel(ids[1]);
  await cancel(ids[3]);
  assert.deepEqual(await page(`limit=2&status=paid&cursor=${first.next}`), { ids: [ids[2], ids[4]], next: null });
  assert.deepEqual((await page('status=cancelled')).ids, [ids[1], ids[3]]);
});

test('a bad limit or status is refused', async () => {
  const { list } = await shopWithOrders(1);
  for (const limit of ['0', '101', '-1', '1.5', '1e1', '0x10', '5abc', '%205', '']) {
    assert.deepEqual(await list(`limit=${limit}`), refusal('invalid_limit'));
  }
  for (const status of ['open', '']) assert.deepEqual(await list(`status=${status}`), refusal('invalid_status'));
});

test('a cursor is bound to its caller and status', async () => {
  const { list, page } = await shopWithOrders(3);
  const { next } = await page('limit=1&status=paid');
  assert.deepEqual(await list(`status=paid&cursor=${next}`, 'usr_2'), refusal('invalid_cursor'));
  assert.deepEqual(await list(`cursor=${next}`), refusal('invalid_cursor'));
  assert.deepEqual(await list(`status=cancelled&cursor=${next}`), refusal('invalid_cursor'));
});

test('a cursor that was never handed out is refused', async () => {
  const { list, page } = await shopWithOrders(3);
  const { next } = await page('limit=1');
  const altered = [...next].map((letter, at) => next.slice(0, at) + (letter === 'A' ? 'B' : 'A') + next.slice(at + 1));
  for (const cursor of ['', 'nonsense', btoa('null'), `${next}!`, ...altered]) {
    assert.deepEqual(await list(`cursor=${cursor}`), refusal('invalid_cursor'));
  }
});
