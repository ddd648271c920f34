import { appendFileSync, chmodSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Ratings } from '../../src/scoring/ratings.js';
import { rubricOf } from '../../src/scoring/rubric.js';
import { parseSelfRating } from '../../src/scoring/self-rating.js';
import { storeRun } from '../report/runs.js';
import { samples } from '../report/samples.js';
import { cli } from '../support/cli.js';
import { tempFolder, writeFiles } from '../support/repo.js';
import { agentKeys, storeTaskRun } from './task-run.js';
import { writeReportsOf } from '../support/modes.js';

const all = (rating) => ({
  readability: rating,
  error_handling: rating,
  ui_quality: 'n/a',
  documentation: rating,
  test_coverage: rating,
  review: 2 * rating,
});

function project(files, more) {
  const root = tempFolder(files);
  const run = storeTaskRun(join(root, '.agents-bench/reports'), more);
  const score = (...args) => cli(root, ['score', '--run', 'latest', ...args]);
  return { root, run, score, ratings: new Ratings(run, run.plan.rubric) };
}

describe('score --run', () => {
  test('joins the ledger with the mean of the raters, and leaves the run as it was', async () => {
    const { root, run, score, ratings } = project();
    writeReportsOf(run);
    const contents = () =>
      readdirSync(run.folder, { withFileTypes: true }).map(
        (entry) => entry.isFile() && readFileSync(join(run.folder, entry.name), 'utf8'),
      );
    const before = contents();
    for (const { id } of run.records.filter(({ subject }) => subject === 'easy')) {
      for (const [by, rating] of [
        ['first', 1],
        ['first', 3],
        ['second', 5],
      ])
        ratings.add({ trial: id, source: 'human', by, values: all(rating) });
      ratings.add({ trial: id, source: 'ai_self', by: 'agent', values: { readability: 5 } });
    }

    const { scores, orders, notes } = JSON.parse((await score('--json')).stdout);
    expect(scores).toMatchObject([
      { agent: 'falcon', experiment: 'easy #1', total: 87.05, gap: 1, calibration: 'overestimation', cost: 0.1 },
      { agent: 'falcon', experiment: 'hard #1', total: null, parts: { tests: 0 }, input: { completed: false } },
      { agent: 'heron', experiment: 'easy #1', total: 75.28 },
    ]);
    expect(scores[0].input.quantitative).toMatchObject({
      development_minutes: 1,
      input_tokens: 1000,
      backend_lines: 3,
      test_lines: 1,
    });
    expect(orders[0]).toMatchObject({ experiments: ['easy #1'], agents: [{ agent: 'falcon' }, { agent: 'heron' }] });
    expect(notes.join()).toContain('1 outage');
    expect(readFileSync(`${run.folder}.scores/summary.html`, 'utf8')).toMatch(/Rubric scores[^]*87\.05/);

    const files = agentKeys.map((key) => `${run.folder}.scores/${key}/evaluation.json`);
    expect(JSON.parse((await cli(root, ['score', ...files, '--json'])).stdout).scores).toEqual(scores);
    writeReportsOf(run);
    expect(contents()).toEqual(before);
    expect((await cli(root, ['verify'])).exitCode).toBe(0);
  });

  test('refuses a rubric that has changed, but scores a run from elsewhere by its own', async () => {
    const config = { '.agents-bench/config.yaml': 'rubric: { weights: { tests: 90 } }' };
    const { run, score } = project(config);
    expect(await score()).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/rubric has changed.*rubric\.weights/),
    });
    expect(
      JSON.parse((await cli(tempFolder(config), ['score', '--run', run.folder, '--json'])).stdout).scores[0].parts
        .tests,
    ).toBe(20);
  });

  test('refuses a diff that was changed, and a run with no tasks', async () => {
    const { root, run, score } = project();
    chmodSync(`${run.folder}/trials/00001/diff.patch`, 0o644);
    writeFileSync(`${run.folder}/trials/00001/diff.patch`, 'nicer');
    expect(await score()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('diff.patch was changed') });
    const other = storeRun(tempFolder(), samples.check);
    expect((await cli(root, ['score', '--run', other.folder])).stderr).toContain('no tasks to rate');
  });
});

describe('ratings.jsonl', () => {
  const rating = { trial: '00001', source: 'human', by: 'first', values: { readability: 4 } };

  test('survives a torn last line', () => {
    const { run, ratings } = project();
    ratings.add(rating);
    appendFileSync(`${run.folder}.scores/ratings.jsonl`, '{"format":1,"at"');
    new Ratings(run, run.plan.rubric).add({ ...rating, values: { documentation: 2 } });
    expect(new Ratings(run, run.plan.rubric).of('00001', 'human').get('first').values).toEqual({
      readability: 4,
      documentation: 2,
    });
  });

  test.each([
    ['no final line break', (text) => text.trimEnd()],
    ['a byte order mark', (text) => `\uFEFF${text}`],
    ['UTF-16 and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ])('is read whole with %s, and can be added to', (_, save) => {
    const { run, ratings } = project();
    const file = `${run.folder}.scores/ratings.jsonl`;
    const raters = () => [...new Ratings(run, run.plan.rubric).of('00001', 'human').keys()];
    for (const by of ['first', 'second']) ratings.add({ ...rating, by });
    writeFileSync(file, save(readFileSync(file, 'utf8')));
    expect(raters()).toEqual(['first', 'second']);
    ratings.add({ ...rating, by: 'third' });
    expect(raters()).toEqual(['first', 'second', 'third']);
  });

  test("writes through no link that came with someone else's run", () => {
    const { run, ratings } = project();
    const [folder, outside] = [`${run.folder}.scores`, tempFolder({ mine: '' })];
    const file = join(folder, 'ratings.jsonl');
    symlinkSync(outside, folder);
    expect(() => ratings.add(rating)).toThrow('is a link');

    rmSync(folder);
    writeFiles(folder, { 'ratings.jsonl': '{"torn' });
    symlinkSync(join(outside, 'mine'), `${file}.part`);
    ratings.add(rating);
    for (const target of ['mine', 'new']) {
      rmSync(file);
      symlinkSync(join(outside, target), file);
      ratings.add(rating);
    }
    expect([readdirSync(outside), readFileSync(join(outside, 'mine'), 'utf8')]).toEqual([['mine'], '']);
  });

  test('a mistyped last line is named, with or without its line break', () => {
    const { run, ratings } = project();
    ratings.add(rating);
    appendFileSync(`${run.folder}.scores/ratings.jsonl`, '{"format":1,,}');
    expect(() => new Ratings(run, run.plan.rubric)).toThrow(/ratings\.jsonl:2: This line is no valid rating/);
  });

  test('refuses a rating under another rubric, or off the scale', () => {
    const { run, ratings } = project();
    ratings.add(rating);
    expect(() => new Ratings(run, { ...run.plan.rubric, items: [] })).toThrow(/ratings\.jsonl:1: .*another rubric/);
    ratings.add({ ...rating, values: { readability: 6 } });
    expect(() => new Ratings(run, run.plan.rubric)).toThrow(/ratings\.jsonl:2: This line is no valid rating/);
  });
});

describe('score --self', () => {
  const agentScript = `prompt=$(cat); { echo "$prompt"; ls -A | grep -v '^.git$'; echo END; } >> "$LOG"; echo "$REPLY_TEXT"; exit "$CODE"`;

  function withAgents(replies, more) {
    const setUp = project({ 'agent.sh': agentScript, 'my-ratings.txt': 'readability 2' }, more);
    const log = join(tempFolder({ log: '' }), 'log');
    const configure = (replies) => {
      const agents = replies.map(([text, code = 0], index) => [
        agentKeys[index],
        { command: ['sh', 'agent.sh'], env: { LOG: log, REPLY_TEXT: text, CODE: String(code) } },
      ]);
      writeFiles(setUp.root, { '.agents-bench/config.yaml': JSON.stringify({ agents: Object.fromEntries(agents) }) });
    };
    configure(replies);
    const self = (...args) => setUp.score('--self', '--no-sandbox', '--json', '--concurrency', '1', ...args);
    return { ...setUp, configure, self, prompts: () => readFileSync(log, 'utf8').split('END\n').slice(0, -1) };
  }

  test('asks once for each diff, in an empty workspace, and records an unusable reply as missing', async () => {
    const { run, ratings, self, prompts } = withAgents([
      ['Sure: {"readability": 5, "documentation": 9}'],
      ['Splendid work.'],
    ]);
    for (const { id } of run.records)
      ratings.add({ trial: id, source: 'human', by: 'first', values: all(2), note: 'a private remark' });
    expect(JSON.parse((await self('--dry-run')).stdout).estimate.calls).toEqual([3, 3]);
    expect(prompts()).toEqual([]);

    const { scores } = JSON.parse((await self()).stdout);
    expect(scores.map(({ gap }) => gap)).toEqual([3, 3, null]);
    expect(scores[2].input.notes.ai_self).toContain('Unusable reply: Splendid work.');
    expect(prompts()[0]).toMatch(/Fix it\.[^]*solve\('easy'\)[^]*Clear names and structure/);
    expect(prompts().join()).not.toMatch(/private remark|my-ratings|deserves/);
    await self();
    expect(prompts()).toHaveLength(3);
  });

  test('leaves open what an outage or the limit kept from being asked', async () => {
    const { self, configure, prompts } = withAgents([
      ['', 75],
      ['', 75],
    ]);
    expect((await self('--max-calls', '1')).exitCode).toBe(3);
    expect(prompts()).toHaveLength(1);
    configure([['{"readability": 4}'], ['{"readability": 4}']]);
    expect((await self()).stderr).toContain('3 of 3 answered');
  });

  test('refuses another model than the one that did the work', async () => {
    const { self, prompts } = withAgents([['{}'], ['{}']]);
    expect(await self('--model', 'newer')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('now means') });
    expect(prompts()).toEqual([]);
  });

  test.each([
    ['```json\n{"readability": 4, "note": "a } and a \\" here"}\n```', 4],
    ['{"readability": 1} On reflection: {"ratings": {"readability": "3"}}', 3],
    ['{"readability": 4.5}', null],
    ['{"readability": [4]}', null],
    ['{"readability": <1 to 5>}', null],
  ])('reads %j as %s', (reply, rating) => {
    expect(parseSelfRating(reply, rubricOf()).values.readability).toBe(rating);
  });

  test('any reply gives ratings from 1 to 5, or none', () => {
    const reply = fc.oneof(
      fc.string(),
      fc.jsonValue().map((readability) => JSON.stringify({ readability })),
    );
    fc.assert(
      fc.property(reply, (text) =>
        Object.values(parseSelfRating(text, rubricOf()).values).every((value) => [null, 1, 2, 3, 4, 5].includes(value)),
      ),
      { seed: 1 },
    );
  });
});

test('demo score labels its ratings as made up, and fixes the rubric in its plan', async () => {
  const cwd = tempFolder();
  const { stdout, exitCode } = await cli(cwd, ['demo', 'score']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/Order by profile[^]*Human rating \/ own rating[^]*The ratings are made up/);
  const folder = resolve(cwd, /--run (.*)/.exec(stdout)[1]);
  onTestFinished(() => [folder, `${folder}.scores`].forEach((path) => rmSync(path, { recursive: true })));
  expect(JSON.parse(readFileSync(join(folder, 'plan.json'), 'utf8')).rubric).toEqual(rubricOf());
  expect(readFileSync(`${folder}.scores/summary.html`, 'utf8')).toContain('The ratings are made up');
});
