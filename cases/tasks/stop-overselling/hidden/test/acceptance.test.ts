import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openShop } from './support/shop.ts';
import './service.test.ts';

/** Holds up the first call that passes through it, until the test opens it. */
function closedGate() {
  let reach = () => {};
  let open = () => {};
  const reached = new Promise<void>((resolve) => (reach = resolve));
  const opened = new Promise<void>((resolve) => (open = resolve));
  let calls = 0;
  return { reached: () => soon(reached), open, pass: async () => (calls++ === 0 ? (reach(), opened) : undefined) };
}

/** Fails, where a request that is held up would hang the tests. */
function soon<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    // Counted in ticks, so that a busy machine gets more time.
    let ticks = 0;
    const timer = setInterval(() => ++ticks === 200 && (clearInterval(timer), reject(new Error('held up'))), 10);
    work.then(resolve, reject).finally(() => clearInterval(timer));
  });
}

const statuses = (responses: { status: number }[]) => responses.map(({ status }) => status).sort();

test('overlapping orders sell exactly what is there', async () => {
  const { order, stock, charges } = await openShop();
  const responses = await soon(Promise.all(Array.from({ length: 7 }, () => order('usr_1', ['tea', 1]))));
  assert.deepEqual(statuses(responses), [201, 201, 201, 201, 201, 409, 409]);
  assert.deepEqual([await stock('tea'), charges.length], [0, 5]);
});

test('lines for one product count together', async () => {
  const { order, stock, charges } = await openShop();
  assert.equal((await soon(order('usr_1', ['jam', 2], ['jam', 1]))).status, 409);
  assert.equal((await soon(order('usr_1', ['jam', 1], ['jam', 1]))).status, 201);
  assert.deepEqual([await stock('jam'), charges], [0, [650]]);
});

test('of two orders for everything, in opposite order, one wins', async () => {
  const { order } = await openShop();
  const both = [order('usr_1', ['tea', 5], ['jam', 2]), order('usr_2', ['jam', 2], ['tea', 5])];
  assert.deepEqual(statuses(await soon(Promise.all(both))), [201, 409]);
});

test('an order that is refused costs no other order its stock', async () => {
  const { order } = await openShop();
  const both = [order('usr_1', ['jam', 2], ['tea', 6]), order('usr_2', ['jam', 2])];
  assert.deepEqual(
    (await soon(Promise.all(both))).map(({ status }) => status),
    [409, 201],
  );
});

test('an order that fails leaves stock as it was', async () => {
  const { order, stock } = await openShop({ charge: () => Promise.reject(new Error('declined')) });
  assert.equal((await soon(order('usr_1', ['tea', 1], ['caviar', 1]))).status, 404);
  assert.equal((await soon(order('usr_1', ['tea', 1], ['jam', 1]))).status, 402);
  assert.deepEqual([await stock('tea'), await stock('jam')], [5, 2]);
});

test('a slow payment has its stock and holds up nobody', async () => {
  const gate = closedGate();
  const { order, stock } = await openShop({ charge: async () => (await gate.pass(), '') });
  const slow = order('usr_1', ['tea', 3]);
  await gate.reached();
  assert.equal((await soon(order('usr_2', ['tea', 3]))).status, 409);
  assert.equal((await soon(order('usr_1', ['tea', 2]))).status, 201);
  gate.open();
  assert.deepEqual([(await soon(slow)).status, await stock('tea')], [201, 0]);
});

test('overlapping cancellations refund and restock once', async () => {
  const { call, order, stock, refunds } = await openShop();
  const { body } = await order('usr_1', ['tea', 2]);
  const cancel = () => call('POST', `/orders/${body.id}/cancel`, { user: 'usr_1' });
  assert.deepEqual(statuses(await soon(Promise.all([cancel(), cancel(), cancel()]))), [200, 409, 409]);
  assert.deepEqual([await stock('tea'), refunds.length], [5, 1]);
});

test('no change to stock is lost between orders and cancellations', async () => {
  const { call, order, stock } = await openShop();
  const placed = await soon(Promise.all([1, 2, 3, 4].map((quantity) => order('usr_1', ['oats', quantity]))));
  const cancellations = placed.map(({ body }) => call('POST', `/orders/${body.id}/cancel`, { user: 'usr_1' }));
  await soon(Promise.all([...cancellations, order('usr_2', ['oats', 7]), order('usr_2', ['oats', 20])]));
  assert.equal(await stock('oats'), 973);
});

test('during a slow refund the order stays paid and holds up nobody', async () => {
  const gate = closedGate();
  const { call, order, stock } = await openShop({ refund: gate.pass });
  const user = 'usr_1';
  const [first, second] = [(await order(user, ['tea', 2])).body, (await order(user, ['tea', 1])).body];
  const slow = call('POST', `/orders/${first.id}/cancel`, { user });
  await gate.reached();
  assert.deepEqual(
    (await soon(call('GET', '/orders', { user }))).body.orders.map((row: typeof first) => row.status),
    ['paid', 'paid'],
  );
  assert.equal((await soon(call('POST', `/orders/${second.id}/cancel`, { user }))).status, 200);
  assert.equal(await soon(stock('tea')), 3);
  gate.open();
  assert.deepEqual([(await soon(slow)).status, await stock('tea')], [200, 5]);
});

test('after a failed refund the order can be cancelled again', async () => {
  let attempts = 0;
  const { call, order, stock } = await openShop({ refund: async () => assert.notEqual(attempts++, 0) });
  const { body } = await order('usr_1', ['tea', 2]);
  const cancel = () => soon(call('POST', `/orders/${body.id}/cancel`, { user: 'usr_1' }));
  assert.deepEqual([(await cancel()).status, await stock('tea')], [502, 3]);
  assert.deepEqual([(await cancel()).status, await stock('tea')], [200, 5]);
});
