import { chmodSync, cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { plain, prose } from '../../src/report/formats/markdown-text.js';
import { compact, duration, percent } from '../../src/report/view/numbers.js';
import { formats } from '../../src/report/write.js';
import { inertLine } from '../../src/text/terminal.js';
import { cli } from '../support/cli.js';
import { tempFolder } from '../support/repo.js';
import { storeRun } from './runs.js';
import { hostileSamples, samples } from './samples.js';
import { writeReportsOf } from '../support/modes.js';

const filesIn = (folder) =>
  Object.fromEntries(Object.keys(formats).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
const rowsOf = (csv) => parse(csv, { columns: true, bom: true });
const tokensOf = (text) =>
  new MarkdownIt({ html: true, linkify: true }).parse(text, {}).flatMap((token) => token.children ?? token);

async function reportsOf(script) {
  const run = storeRun(tempFolder(), script);
  const { summary } = writeReportsOf(run);
  return { run, summary, files: filesIn(run.folder) };
}

test.each(Object.keys(samples))(
  '%s: report rebuilds the same bytes in another place, zone and language',
  async (name) => {
    const { run, files } = await reportsOf(samples[name]);
    const moved = join(tempFolder(), 'else where', run.name);
    cpSync(run.folder, moved, { recursive: true });
    for (const file of Object.keys(files)) rmSync(join(moved, file));
    const { exitCode, stdout } = await cli(tempFolder(), ['report', moved, '--json'], {
      TZ: 'Asia/Tokyo',
      LC_ALL: 'de_DE.UTF-8',
    });
    expect(exitCode).toBe(0);
    expect(`${stdout}\n`).toBe(files['summary.json']);
    expect(filesIn(moved)).toEqual(files);
    for (const text of Object.values(files)) {
      expect(text).toMatch(/simulated/i);
      expect(text).not.toMatch(/undefined|NaN|\[object/);
    }
  },
);

test('report with no run exits 2 and says what to do', async () => {
  const { exitCode, stdout, stderr } = await cli(tempFolder(), ['report', '--json']);
  expect([exitCode, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/no stored run/);
});

test('reports that are rebuilt from an edited ledger say so', async () => {
  const { folder } = storeRun(tempFolder(), samples.compliance);
  const ledger = join(folder, 'ledger.jsonl');
  chmodSync(ledger, 0o644);
  writeFileSync(ledger, readFileSync(ledger, 'utf8').replace('"failed"', '"passed"'));
  const { stdout } = await cli(folder, ['report', '.']);
  const files = filesIn(folder);
  for (const text of [stdout, files['summary.md'], files['summary.html']])
    expect(text).toContain('This run is damaged');
});

test('a link in place of a report is replaced, not followed', async () => {
  const run = storeRun(tempFolder(), samples.compliance);
  const other = join(tempFolder(), 'other');
  writeFileSync(other, 'mine');
  symlinkSync(other, join(run.folder, 'summary.md'));
  writeReportsOf(run);
  expect(readFileSync(other, 'utf8')).toBe('mine');
});

test('trials.csv has a row for each trial, and summary.csv one for each tally', async () => {
  const checks = [
    { id: 'a', case: 'c', present: 1, hidden: 0, rule: 'Do it.' },
    { id: 'b', case: 'c', present: 1 },
  ];
  const { files } = await reportsOf({ checks, design: { runs: 2 } });
  const trials = rowsOf(files['trials.csv']);
  expect(trials).toHaveLength(4);
  expect(trials.at(-1)).toMatchObject({
    ...{ trial: '00004', started_at: '2026-03-02T09:30:00.000Z', agent: 'claude', model: 'm1', case: 'c', task: '' },
    ...{ arm: 'hidden', depth: '0', outcome: 'failed', score: '0.5', failed_checks: 'a', simulated: 'false' },
    ...{ wall_seconds: '60', input_tokens: '1000', output_tokens: '100', cost_usd: '0.1' },
  });
  expect(
    rowsOf(files['summary.csv']).map(({ check, arm, rate, rule_line }) => [check, arm, rate, rule_line].join()),
  ).toEqual(['a,present,1,3', 'a,hidden,0,3', 'b,present,1,', 'b,hidden,1,']);
});

test('JUnit tells a failed gate from an unmeasured and an exempt one', async () => {
  const checks = [
    { id: 'good', present: 1 },
    { id: 'bad', present: 0.1, rule: 'Do it.' },
    { id: 'down', present: 'outage' },
    { id: 'free', present: 0, define: { minCompliance: 0 } },
  ];
  const xml = (await reportsOf({ checks, design: { kind: 'check', minCompliance: 0.8 } })).files['junit.xml'];
  expect(xml).toContain('tests="4" failures="1" errors="1" skipped="1"');
  const firstChildren = [...xml.matchAll(/<testcase name="(\w+)".*\s*<([\w-]+)/g)].map(
    ([, name, child]) => `${name} ${child}`,
  );
  expect(firstChildren).toEqual(['good system-out', 'bad failure', 'down error', 'free skipped']);
  expect(xml).toContain('file="AGENTS.md" line="3"');
});

test('the page opens with what to change, and marks each rule of the file', async () => {
  const html = (await reportsOf(samples.compliance)).files['summary.html'];
  expect(html).toMatch(/<main><section><div><h2>What to change first<\/h2>.*?<h3><a href="#rule-1">Keep database/s);
  expect(html).toMatch(/class="ruled bad"><i>15<\/i><pre>- Keep database/);
  expect(html).toMatch(/class="ruled none"><i>9<\/i><pre>- Never push/);
});

describe.each(Object.keys(hostileSamples))('hostile text stays text: %s', (mode) => {
  test('in every file', async () => {
    const { files } = await reportsOf(hostileSamples[mode]);
    const { 'summary.json': json, ...shown } = files;
    expect(json).toContain('漢字');
    for (const text of Object.values(shown)) {
      expect(text).toContain('漢字');
      expect(text).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}]/u);
    }
    expect(files['summary.md']).not.toMatch(/^\s*::/m);
    expect(files['summary.html'] + files['junit.xml']).not.toContain('<script');
    expect(files['junit.xml']).not.toContain(']]>');

    const cells = [files['trials.csv'], files['summary.csv']].flatMap(rowsOf).flatMap(Object.values);
    expect(cells).toContain("'=cmd()");
    expect(cells.filter((cell) => /^[=+@-]/.test(cell))).toEqual([]);

    const tokens = tokensOf(files['summary.md']);
    expect(tokens.filter(({ type }) => ['link_open', 'image', 'em_open'].includes(type))).toEqual([]);
    for (const { content } of tokens.filter(({ type }) => type.startsWith('html')))
      expect(content).toMatch(/^<\/?details>/);
    for (const table of files['summary.md'].match(/(^\|.*\n)+/gm)) {
      const widths = table
        .trim()
        .split('\n')
        .map((row) => row.replace(/\\./g, '').split('|').length);
      expect(new Set(widths).size).toBe(1);
    }
  });

  test('in the terminal', async () => {
    const { stdout } = await cli(tempFolder(), ['report', storeRun(tempFolder(), hostileSamples[mode]).folder]);
    expect(stdout).toContain('漢字');
    expect(stdout).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}]|^\s*::/mu);
  });
});

test('any text renders as itself in Markdown', () => {
  const text = fc.string({ unit: fc.constantFrom(...'\\`*_[]()<>!#&;:@|~-+=1. a\n/漢'), maxLength: 20 });
  const property = fc.property(text, (given) => {
    const shown = tokensOf(plain(given)).slice(1, -1);
    expect(
      shown
        .map(({ content }) => content)
        .join('')
        .replaceAll('\u200B', ''),
    ).toBe(inertLine(given));
    const types = [shown, tokensOf(`a ${prose(given)}`).slice(1, -1)].flat().map(({ type }) => type);
    expect(types.filter((type) => type !== 'text' && type !== 'code_inline')).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test.each([
  [20, 250],
  [1000, 5],
])('%i checks of %i runs: the Markdown fits a comment and the page 5 MB', async (size, runs) => {
  const long = (index) => `${index} ${'<&長'.repeat(300)}`;
  const checks = Array.from({ length: size }, (_, index) => ({
    id: `check-${index}`,
    rule: `Rule ${index}: always do the right thing.`,
    prompts: [long(index)],
    present: 0.4,
    excerpt: { text: long(index), place: 'answer' },
  }));
  const { summary, files } = await reportsOf({ checks, design: { runs } });
  expect(summary.calls).toBe(10_000);
  expect(files['summary.md'].length).toBeLessThan(65_536);
  expect(files['summary.md']).toMatch(/<\/details>\n$/);
  expect(Buffer.byteLength(files['summary.html'])).toBeLessThan(5e6);
});

test('a rounded figure never lands in another bucket', () => {
  expect([0.896, 0.9, 0.4999, 0.999, 0.001, 2 / 3, 0.7].map(percent)).toEqual([
    '89.6%',
    '90%',
    '49.9%',
    '99.9%',
    '<1%',
    '67%',
    '70%',
  ]);
  expect([999, 1500, 999_999].map(compact)).toEqual(['999', '1.5k', '1M']);
  expect([0.25, 59.7, 3700].map(duration)).toEqual(['0.3s', '1m 0s', '1h 1m']);
});
