import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claimRunFolder, releaseRunFolder } from '../../src/ledger/folder.js';
import { LedgerWriter } from '../../src/ledger/writer.js';
import { project } from '../support/project.js';
import { tempFolder } from '../support/repo.js';

async function stoppedRun() {
  const bench = project();
  await bench.run('compliance', '--runs', '2', '--max-calls', '1');
  return bench;
}

test('what a kill or a full disk leaves half made does not stand in the way of a resume', async () => {
  const { run, read, latest } = await stoppedRun();
  for (const name of ['writer.pid', 'seal.json.part']) writeFileSync(join(latest(), name), '');
  symlinkSync('nowhere', join(latest(), 'latest'));
  expect((await run('compliance', '--resume')).summary).toMatchObject({ calls: 4, stopped: null });
  expect((await read('verify')).exitCode).toBe(0);
});

test('a new run clears away a folder that never became a run, but not trials that have lost their plan', () => {
  const reports = tempFolder({
    'unborn/.lock': '',
    'unborn/ledger.jsonl': '',
    'graded/.lock': '',
    'graded/ledger.jsonl': '{}\n',
    'ungraded/.lock': '',
    'ungraded/trials/00001/stdout.txt': 'paid for',
  });
  releaseRunFolder(claimRunFolder(reports));
  expect(readdirSync(reports).sort()).toEqual(['.gitignore', 'graded', 'ungraded']);
});

test('an abandoned call keeps its trace until the ledger has counted it', async () => {
  const folder = (await stoppedRun()).latest();
  const ledger = new LedgerWriter(folder);
  expect(existsSync(join(folder, 'summary.json'))).toBe(false);
  ledger.markCall(ledger.nextTrialId());
  rmSync(join(folder, 'ledger.jsonl'));
  mkdirSync(join(folder, 'ledger.jsonl'));
  expect(() => ledger.recordStop({ reason: 'outage', detail: '' })).toThrow();
  expect(ledger.unfinished()).toHaveLength(1);
});
