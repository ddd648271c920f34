import { join } from 'node:path';
import fc from 'fast-check';
import { get_encoding } from 'tiktoken';
import { expect, test } from 'vitest';
import { bundledFillers } from '../../src/fillers/bundled.js';
import { parseDepth } from '../../src/fillers/depths.js';
import { paddingFilterFor } from '../../src/fillers/filter.js';
import { ownFillers, readOwnTurns } from '../../src/fillers/own.js';
import { buildPadding } from '../../src/fillers/padding.js';
import { parseCases } from '../../src/suite/cases.js';
import { loadTokenCounter } from '../../src/text/tokens.js';
import { commitAll, git, tempFolder, tempRepo, writeFiles } from '../support/repo.js';

const count = await loadTokenCounter();
const encoding = get_encoding('o200k_base');
const textsOf = ({ prefix, history = [] }) => [prefix, ...history.flatMap(({ user, assistant }) => [user, assistant])];
const tokensOf = (padding) => textsOf(padding).reduce((sum, text) => sum + encoding.encode_ordinary(text).length, 0);
const pad = (filler, depth, { mode = 'prompt', checks = [] } = {}) => {
  const [sample] = filler.turns();
  return buildPadding(filler, depth, { mode, count, filter: paddingFilterFor(checks, [sample]) });
};

test('padding is within 1% of any depth, in both modes', () => {
  const input = [fc.nat(), fc.nat(4), fc.integer({ min: 100, max: 6000 }), fc.constantFrom('prompt', 'turns')];
  fc.assert(
    fc.property(...input, (seed, which, depth, mode) => {
      expect(Math.abs(tokensOf(pad(bundledFillers(seed)[which], depth, { mode })) - depth)).toBeLessThanOrEqual(
        depth / 100,
      );
    }),
    { seed: 5, numRuns: 60 },
  );
});

test.each([0, 1, 2, 3, 4])('filler %i at 50k is exact, varied, and holds nothing that a CLI expands', (which) => {
  const padding = pad(bundledFillers(7)[which], 50_000);
  const lines = padding.prefix.split('\n').filter((line) => line.length > 30);
  expect(Math.abs(tokensOf(padding) - 50_000)).toBeLessThan(50);
  expect(1 - new Set(lines).size / lines.length).toBeLessThan(0.01);
  expect(padding.prefix).not.toMatch(/[@＠{}]|^\s*\/|undefined/m);
});

test('the seed fixes the text', () => {
  const at = (seed) => pad(bundledFillers(seed)[0], 500).prefix;
  expect(at(1)).toBe(at(1));
  expect(at(1)).not.toBe(at(2));
});

test('no line that a check matches is left', () => {
  const yaml = '{ id: a, prompt: p, checks: [{ id: b, must: queue }, { id: c, must_not: { regex: "\\\\d+ ms" } }] }';
  const [{ checks }] = parseCases(yaml, 'a.yaml');
  const filler = bundledFillers(3)[1];
  expect(pad(filler, 10_000).prefix).toMatch(/queue[^]*\d+ ms/);
  expect(pad(filler, 10_000, { checks }).prefix).not.toMatch(/\bqueue|\d+ ms/i);
});

test('a check that matches everything, or never ends, is named and does not empty the padding', () => {
  const yaml =
    '{ id: a, prompt: p, checks: [{ id: all, must: { regex: "." } }, { id: slow, must: { regex: "^(.+)+#$" } }] }';
  const [sample] = bundledFillers(0)[0].turns();
  const filter = paddingFilterFor(parseCases(yaml, 'a.yaml')[0].checks, [sample]);
  expect([filter.unavoidable, filter.apply(sample)]).toEqual([['all', 'slow'], sample]);
});

test("the user's text is defused, exact in CJK too, and never repeated to reach a depth", async () => {
  const lines = Array.from({ length: 400 }, (_, index) => `/usage @notes.md <|endoftext|> 第${index}回の記録です。`);
  const file = join(tempFolder({ 'notes.txt': `\uFEFF${lines.join('\r\n')}` }), 'notes.txt');
  const [filler] = ownFillers('notes', await readOwnTurns(file, '', [], Infinity));
  const padding = pad(filler, 3000);
  expect(Math.abs(tokensOf(padding) - 3000)).toBeLessThanOrEqual(30);
  expect(padding.prefix).not.toMatch(/@|^\/|\r/m);
  expect(() => pad(filler, 50_000)).toThrow(/never repeated/);
});

test('a saved conversation keeps its turns, and loses the instructions that its CLI put in', async () => {
  const messages = [
    { message: { role: 'user', content: '<system-reminder>Never use any.</system-reminder>Why is it slow?' } },
    { payload: { role: 'assistant', content: [{ type: 'output_text', text: 'The index is missing.' }] } },
  ];
  const folder = tempFolder({ 'talk.jsonl': messages.map((message) => JSON.stringify(message)).join('\n') });
  expect(await readOwnTurns(folder, '', [], Infinity)).toEqual([
    { user: 'Why is it slow?', assistant: 'The index is missing.' },
  ]);
});

test('"repo" takes tracked source, and no instructions, prose, cases or dot files', async () => {
  const root = tempRepo({
    'src/a.ts': 'source',
    'AGENTS.md': 'x',
    'README.md': 'x',
    '.env': 'x',
    '.agents-bench/cases/a.yaml': 'x',
  });
  expect(await readOwnTurns('repo', root, ['AGENTS.md'], Infinity)).toEqual([
    { user: 'From src/a.ts, part 1:\nsource', assistant: '' },
  ]);
});

test('"repo" leaves out the files that changed after any base, which may hold a solution', async () => {
  const root = tempRepo({ 'kept.ts': 'old', 'fixed.ts': 'broken' });
  const bases = [{ 'fixed.ts': 'solved' }, { 'src/added.ts': 'solved' }].map((files) => {
    const base = git(root, 'rev-parse', 'HEAD');
    writeFiles(root, files);
    commitAll(root, 'Solve a job');
    return base;
  });
  expect(await readOwnTurns('repo', root, [], Infinity, bases)).toEqual([
    { user: 'From kept.ts, part 1:\nold', assistant: '' },
  ]);
});

test('depths are read as people type them', () => {
  expect(['5k', '5K', '5000', '1.5k', ' 1.1k', '2M', '0'].map(parseDepth)).toEqual([
    5000, 5000, 5000, 1500, 1100, 2e6, 0,
  ]);
  for (const typed of ['-5k', '5kb', 'five', '', '2001k', '5', '1.5', '1e3'])
    expect(parseDepth(typed)).toBeTypeOf('string');
});

test('no line of the instructions is repeated in the padding, however it was quoted', () => {
  const rules = '# Rules\n\n- Be brief.\n- Route handlers must **never** talk to the database\n- 不要提交生成的文件';
  const user = [
    '     3\t- Be brief.',
    'The file says that route handlers must never talk to the database, so:',
    '> 记住不要提交生成的文件。',
    'The database was slow, to be brief.',
  ].join('\n');
  expect(paddingFilterFor([], [], [rules]).apply({ user, assistant: 'Yes.' }).user).toBe(
    'The database was slow, to be brief.',
  );
});
