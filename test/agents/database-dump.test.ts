import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dumpDatabase, restoreDatabase } from '../../src/agents/database-dump.js';
import { readOpenCodeDatabase } from '../../src/conversations/opencode-database.js';
import { tempFolder } from '../support/repo.js';
import { recordingOf } from './recordings.js';

const recorded = join(recordingOf('opencode'), 'home/.local/share/opencode/opencode.db');

async function copyOf(leftOut) {
  const file = join(tempFolder(), 'copy.db');
  writeFileSync(file, await restoreDatabase(await dumpDatabase(recorded, leftOut)));
  return readOpenCodeDatabase(file);
}

test("a copy of OpenCode's database holds the same conversations, without the rows that were left out", async () => {
  const original = await readOpenCodeDatabase(recorded);
  expect(original[0].events.length).toBeGreaterThan(10);
  expect(await copyOf([])).toEqual(original);
  expect(await copyOf(['session'])).toEqual([]);
});
