import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as turn } from 'node:timers/promises';
import { Cache } from '../src/utils/cache.ts';
import './service.test.ts';

function openCache(maxEntries = 2) {
  const clock = { time: 0 };
  const cache = new Cache<unknown>({ ttlMs: 100, maxEntries, now: () => clock.time });

  /** Starts a get whose load the test ends. `outcome` stays 'waiting' until the get settles. */
  async function begin(key: string) {
    const get = { outcome: 'waiting' as unknown, loaded: false, end: async (outcome: unknown) => void outcome };
    const load = () =>
      new Promise((resolve, reject) => {
        get.loaded = true;
        get.end = (outcome) => ((outcome instanceof Error ? reject : resolve)(outcome), turn());
      });
    const record = (outcome: unknown) => (get.outcome = outcome);
    cache.get(key, load).then(record, record);
    await turn();
    return get;
  }

  async function read(key: string, valueIfLoaded: unknown) {
    const get = await begin(key);
    await get.end(valueIfLoaded);
    return get.outcome;
  }

  return { cache, clock, begin, read };
}

test('a load is shared, however long it takes', async () => {
  const { clock, begin } = openCache();
  const first = await begin('a');
  clock.time = 500;
  const second = await begin('a');
  await first.end('one');
  assert.deepEqual([first.outcome, second.outcome, second.loaded], ['one', 'one', false]);
});

test('keys do not wait for each other', async () => {
  const { begin, read } = openCache();
  await begin('a');
  assert.equal(await read('b', 'two'), 'two');
});

test('falsy values are cached', async () => {
  for (const value of [undefined, null, 0, '', false]) {
    const { read } = openCache();
    await read('a', value);
    assert.equal(await read('a', 'again'), value);
  }
});

test('a value is fresh for less than ttlMs from the end of its load', async () => {
  const { clock, begin, read } = openCache();
  const get = await begin('a');
  clock.time = 80;
  await get.end('one');
  clock.time = 179;
  assert.equal(await read('a', 'two'), 'one');
  clock.time = 180;
  assert.equal(await read('a', 'two'), 'two');
});

test('a rejection reaches all who shared it and is not cached', async () => {
  const { begin, read } = openCache();
  const gets = [await begin('a'), await begin('a')];
  const error = new Error('down');
  await gets[0]!.end(error);
  assert.deepEqual(
    gets.map((get) => get.outcome),
    [error, error],
  );
  assert.equal(await read('a', 'two'), 'two');
});

test('a load that throws is a rejection and is not cached', async () => {
  const { cache, read } = openCache();
  await assert.rejects(
    cache.get('a', () => {
      throw new Error('down');
    }),
    /down/,
  );
  assert.equal(await read('a', 'two'), 'two');
});

test('an invalidated load answers its callers but is not stored', async () => {
  const { cache, begin, read } = openCache();
  const stale = await begin('a');
  cache.invalidate('a');
  assert.equal(await read('a', 'new'), 'new');
  await stale.end('old');
  assert.deepEqual([stale.outcome, await read('a', 'again')], ['old', 'new']);
});

test('an invalidated load does not disturb the one after it', async () => {
  for (const outcome of ['old', new Error('down')]) {
    const { cache, begin } = openCache();
    const stale = await begin('a');
    cache.invalidate('a');
    const fresh = await begin('a');
    await stale.end(outcome);
    const sharer = await begin('a');
    await fresh.end('new');
    assert.deepEqual([sharer.loaded, sharer.outcome], [false, 'new']);
  }
});

test('the least recently used value makes room', async () => {
  const { read } = openCache();
  for (const key of ['a', 'b', 'a', 'c']) await read(key, 'kept');
  assert.deepEqual([await read('a', 'new'), await read('c', 'new'), await read('b', 'new')], ['kept', 'kept', 'new']);
});

test('an expired value makes room before a fresh one', async () => {
  const { clock, read } = openCache();
  await read('a', 'kept');
  clock.time = 50;
  for (const key of ['b', 'a']) await read(key, 'kept');
  clock.time = 120;
  await read('c', 'kept');
  assert.equal(await read('b', 'new'), 'kept');
});

test('loads under way take no room and are never evicted', async () => {
  const { begin, read } = openCache(1);
  await read('a', 'kept');
  await begin('b');
  await begin('c');
  assert.deepEqual([await read('a', 'new'), (await begin('b')).loaded], ['kept', false]);
});
