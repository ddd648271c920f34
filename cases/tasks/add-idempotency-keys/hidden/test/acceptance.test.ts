import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { PaymentGateway } from '../src/services/payments.ts';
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

const DAY = 86_400_000;
const tea = { productId: 'tea', quantity: 1 };
const oats = { productId: 'oats', quantity: 1 };
const reused = { status: 422, body: { error: 'idempotency_key_reused' } };

async function keyedShop(gateway?: Partial<PaymentGateway>) {
  const shop = await openShop(gateway);
  const post = (key: string, body: unknown = { lines: [tea] }, { user = 'usr_1', url = '/orders' } = {}) =>
    soon(shop.call('POST', url, { user, body, headers: { 'idempotency-key': key } }));
  const cancel = (key: string, id: string) => post(key, {}, { url: `/orders/${id}/cancel` });
  return { ...shop, post, cancel };
}

test('a repeat gets the first answer, whatever has happened since', async () => {
  const { post, cancel, charges, refunds } = await keyedShop();
  const placed = await post('place');
  const cancelled = await cancel('cancel', placed.body.id);
  assert.deepEqual([placed.status, cancelled.status], [201, 200]);
  assert.deepEqual([await post('place'), await cancel('cancel', placed.body.id)], [placed, cancelled]);
  assert.deepEqual([charges.length, refunds.length], [1, 1]);
});

test('a bad key is refused, after the caller is known', async () => {
  const { post } = await keyedShop();
  for (const key of ['', 'k'.repeat(65)]) {
    assert.deepEqual(await post(key), { status: 400, body: { error: 'invalid_idempotency_key' } });
    assert.equal((await post(key, undefined, { user: 'usr_9' })).status, 401);
  }
  assert.equal((await post('k'.repeat(64))).status, 201);
});

test('callers and apps have keys of their own', async () => {
  for (const { post, charges } of [await keyedShop(), await keyedShop()]) {
    await post('key');
    assert.equal((await post('key', undefined, { user: 'usr_2' })).body.userId, 'usr_2');
    assert.equal(charges.length, 2);
  }
});

test('bodies are compared as JSON values', async () => {
  const { post } = await keyedShop();
  const first = await post('key', { note: 'ring twice', lines: [tea, oats] });
  assert.deepEqual(await post('key', { lines: [{ quantity: 1, productId: 'tea' }, oats], note: 'ring twice' }), first);
  assert.deepEqual(await post('key', { note: 'ring twice', lines: [oats, tea] }), reused);
  assert.deepEqual(await post('key', { note: 'ring once', lines: [tea, oats] }), reused);
});

test('a key is bound to its path, which the query is no part of', async () => {
  const { post, cancel } = await keyedShop();
  const [first, second] = [await post('one'), await post('two')];
  await cancel('three', first.body.id);
  assert.deepEqual(await cancel('three', second.body.id), reused);
  assert.deepEqual(await post('two', undefined, { url: `/orders/${second.body.id}/cancel` }), reused);
  assert.deepEqual(await post('two', undefined, { url: '/orders?retry=1' }), second);
});

test('repeats that overlap act once', async () => {
  const { post, charges } = await keyedShop();
  const [first, ...repeats] = await Promise.all([post('key'), post('key'), post('key')]);
  assert.deepEqual([first.status, repeats, charges.length], [201, [first, first], 1]);
});

test('only repeats wait for a slow request, and they share its failure', async () => {
  const gate = closedGate();
  const charge = async (_user: string, cents: number) => (await gate.pass(), assert.notEqual(cents, 450), '');
  const { post } = await keyedShop({ charge });
  const slow = post('key');
  await gate.reached();
  const repeat = post('key');
  assert.deepEqual(await post('key', { lines: [oats] }), reused);
  assert.equal((await post('other', { lines: [oats] })).status, 201);
  gate.open();
  assert.deepEqual([(await slow).status, (await repeat).status], [402, 402]);
});

test('refusals are remembered', async () => {
  const { post, cancel } = await keyedShop();
  const all = { lines: [{ productId: 'jam', quantity: 2 }] };
  const { body } = await post('winner', all);
  await post('loser', all);
  await cancel('cancel', body.id);
  assert.equal((await post('loser', all)).status, 409);
  assert.equal((await post('empty', { lines: [] })).status, 400);
  assert.deepEqual(await post('empty'), reused);
});

test('402 and 502 free the key', async () => {
  let [charges, refunds] = [0, 0];
  const { post, cancel } = await keyedShop({
    charge: async () => (assert.notEqual(charges++, 0), ''),
    refund: async () => assert.notEqual(refunds++, 0),
  });
  assert.equal((await post('place')).status, 402);
  const { status, body } = await post('place', { lines: [oats] });
  assert.deepEqual(
    [status, (await cancel('undo', body.id)).status, (await cancel('undo', body.id)).status],
    [201, 502, 200],
  );
});

test('a key lasts for 24 hours from its answer', async () => {
  const gate = closedGate();
  const { post, clock } = await keyedShop({ charge: async () => (await gate.pass(), '') });
  const slow = post('key');
  await gate.reached();
  clock.time += 5000;
  gate.open();
  const first = await slow;
  clock.time += DAY - 1;
  assert.deepEqual(await post('key'), first);
  clock.time += 1;
  assert.equal((await post('key', { lines: [oats] })).status, 201);
});

test('other keys do not push a key out', async () => {
  const { post } = await keyedShop();
  const first = await post('key');
  for (let other = 0; other < 1100; other++) await post(`other-${other}`, {});
  assert.deepEqual(await post('key'), first);
});
