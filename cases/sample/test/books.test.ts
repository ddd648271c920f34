import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handle } from '../src/app.ts';

test('GET /books lists the books', async () => {
  assert.deepEqual(await handle('GET', '/books'), { status: 200, body: [{ id: 1, title: 'Middlemarch' }] });
});
