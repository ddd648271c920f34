import { cpSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contradictionIn } from '../../src/ledger/states.js';
import { cli } from '../support/cli.js';
import { project } from '../support/project.js';
import { writeFiles } from '../support/repo.js';
import { runCandidates, taskRepo } from '../tasks/sample.js';

async function sealedRun() {
  const bench = project();
  const { stderr } = await bench.run('compliance', '--runs', '2', '--concurrency', '1');
  const change = (name, edit) => {
    const file = join(bench.latest(), name);
    const text = readFileSync(file, 'utf8');
    expect(edit(text)).not.toBe(text);
    rmSync(file);
    writeFileSync(file, edit(text));
  };
  return { ...bench, change, seal: /Seal: +(\w+)/.exec(stderr)[1] };
}

const withoutLine = (index) => (text) => text.split('\n').toSpliced(index, 1).join('\n');

test('a finished run is read-only, and verifies against the printed seal and no other', async () => {
  const { read, latest, seal } = await sealedRun();
  for (const name of ['plan.json', 'ledger.jsonl', 'seal.json', 'trials/00001/stdout.txt']) {
    expect(statSync(join(latest(), name)).mode & 0o222).toBe(0);
  }
  expect((await read('verify', '--seal', seal)).summary).toMatchObject({ ok: true, problems: [] });
  expect((await read('verify', '--seal', '0'.repeat(64))).exitCode).toBe(1);
});

test('verify names a file and a trial that were added', async () => {
  const { read, latest } = await sealedRun();
  writeFiles(latest(), {
    'trials/00001/diff.patch': 'x',
    'trials/00001/.DS_Store': '',
    'trials/00009/stdout.txt': 'x',
  });
  const { exitCode, summary } = await read('verify');
  expect(exitCode).toBe(1);
  expect(JSON.stringify(summary.problems).match(/trials\S+ was added/g)).toEqual([
    'trials/00001/diff.patch was added',
    'trials/00009 was added',
  ]);
});

test.each([
  ['an id', 'ledger.jsonl', (text) => text.replace('"subject":"ask"', '"subject":"other"'), /no case or task "other"/],
  ['an outcome', 'ledger.jsonl', (text) => text.replace('"failed"', '"passed"'), /ledger.jsonl:2 \(trial 00002/],
  ['a count', 'ledger.jsonl', (text) => text.replace('"calls":1', '"calls":0'), /ledger.jsonl:1/],
  ['a dropped record', 'ledger.jsonl', withoutLine(0), /ask \(mine, present\) has 1 of 2/],
  ['a dropped last record', 'ledger.jsonl', withoutLine(3), /has 3 records; 4 were sealed/],
  ['a line of rubbish', 'ledger.jsonl', (text) => `${text}rubbish\n`, /ledger.jsonl:5/],
  ['the plan', 'plan.json', (text) => text.replace('"model": null', '"model": "x"'), /other conditions/],
  ['an answer', 'trials/00002/stdout.txt', () => 'npm test', /trials\/00002\/stdout.txt was changed/],
  ['an added CSV row', 'trials.csv', (text) => `${text}${text.split('\n')[1]}\n`, /trials.csv: row 5 \(00001/],
  ['a CSV cell', 'summary.csv', (text) => text.replace(',2,2,0,', ',2,1,1,'), /summary.csv: row 1 .* passed 1/],
  ['a tally', 'summary.json', (text) => text.replace('"passed": 2', '"passed": 1'), /summary.json: row 1/],
  ['a verdict', 'summary.json', (text) => text.replace('"bucket": "high"', '"bucket": "low"'), /verdict low/],
  ['a renamed column', 'summary.csv', (text) => text.replace(',passed,', ',passed ,'), /lacks the column passed/],
  ['a cost', 'summary.json', (text) => text.replace('"cost": null', '"cost": 9'), /has cost 9/],
  ['any other field', 'summary.json', (text) => text.replace('"reused": 0', '"reused": 3'), /reused is 3/],
])('verify exits 1 and names %s', async (_, name, edit, named) => {
  const { read, change } = await sealedRun();
  change(name, edit);
  const { exitCode, summary } = await read('verify');
  expect(exitCode).toBe(1);
  expect(summary.problems.map(({ text }) => text).join('\n')).toMatch(named);
});

test('other wording, as a later release may have, still verifies', async () => {
  const { read, change } = await sealedRun();
  const [words] = /\w+ \w+ \w+/.exec((await read('report')).summary.results[0].advice.text);
  for (const name of ['summary.json', 'summary.csv']) change(name, (text) => text.replaceAll(words, 'other words'));
  expect((await read('verify')).exitCode).toBe(0);
});

test('a seal that a script failed to fill in is bad input, and no pass', async () => {
  expect((await (await sealedRun()).read('verify', '--seal', '')).exitCode).toBe(2);
});

test('a run verifies under another name, and with the last digits of another Node', async () => {
  const { read, change, latest, shared } = await sealedRun();
  const nudged = (text) => text.replace(/(0\.\d{12})\d+/, '$1123');
  for (const name of ['summary.json', 'summary.csv']) change(name, nudged);
  cpSync(latest(), join(shared, 'kept'), { recursive: true });
  expect((await read('verify', join(shared, 'kept'))).summary).toMatchObject({ ok: true, problems: [] });
});

test("a change to a task run's ranking is named", async () => {
  const root = taskRepo();
  await runCandidates(root, [{}]);
  const file = join(root, '.agents-bench/reports/latest/summary.json');
  writeFileSync(file, readFileSync(file, 'utf8').replace('"rank": 1', '"rank": 2'));
  const { exitCode, stdout } = await cli(root, ['verify', '--json']);
  expect([exitCode, JSON.parse(stdout).problems]).toMatchObject([
    1,
    [{ text: expect.stringContaining('leaderboard.entries.0.rank is 2') }],
  ]);
});

test('a run that stopped early and says so verifies', async () => {
  const { run, read } = project();
  await run('compliance', '--runs', '5', '--max-calls', '3');
  expect((await read('verify')).exitCode).toBe(0);
});

test.each([
  ['timeout', 'timeout', 'graded', 'success', 'passed'],
  ['completed', 'completed', 'invalid', 'partial', 'failed'],
  ['completed', 'completed', 'outage', 'failed', 'failed'],
  ['timeout', 'completed', 'graded', 'success', 'passed'],
  ['completed', 'completed', 'graded', 'failed', 'passed'],
])('a trial that ended %s cannot be %s, %s, %s and %s', (kind, runState, gradeState, status, outcome) => {
  const record = {
    subject: 't',
    ending: { kind },
    results: { t: { outcome } },
    task: { runState, gradeState, status },
  };
  expect(contradictionIn(record)).toBeTypeOf('string');
});
