import { rmSync } from 'node:fs';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { Browser } from '../../src/ui/browse/browser.js';
import { pairsOf } from '../../src/ui/browse/pairs.js';
import { hostile, hostileSamples, samples } from '../report/samples.js';
import { reportOfRun } from '../support/modes.js';
import { tempFolder } from '../support/repo.js';
import { patchAdding, storeRunWithEvidence } from './runs.js';
import { openScreen } from './screen.js';

const code = (length, at, line) =>
  Array.from({ length }, (_, index) => (index + 1 === at ? line : `step(${index + 1});`));
const usualEvidence = ({ arm }) => ({
  answer: `Answer when ${arm}.`,
  actions: [
    { kind: 'command', command: 'git status' },
    { kind: 'command', command: 'cd api && yarn   test' },
  ],
  commits: [{ subject: 'Fixed the cart bug', body: '' }],
  patch: patchAdding('src/a.ts', code(60, 40, 'let a: any')),
});

function browse(script, evidenceOf = usualEvidence) {
  const run = storeRunWithEvidence(tempFolder(), script, evidenceOf);
  return { run, ...openScreen(Browser, reportOfRun(run)) };
}

const failingOn = (excerpt) => ({ checks: [{ id: 'rule', present: 0, hidden: 1, excerpt }], design: { runs: 1 } });

test('goes from the rules to one rule, to its trials side by side, and back', async () => {
  const { press } = browse(samples.compliance);
  const overview = await press('j');
  expect(overview).toMatch(/What to change first\n.*Keep database.*\n> +Never use `any`/);
  expect(await press('enter')).toMatch(/AGENTS\.md:14[^]*> +\d{5} +✗ failed/);
  expect(await press('l')).toMatch(
    /with the file +✗ failed +│ without the file[^]*Answer when present\. +│ +Answer when hidden\./,
  );
  expect(await press('tab')).not.toContain('without the file');
  expect(await press('h', 'escape')).toBe(overview);
  expect(await press('?')).toContain('Filter a list');
  expect(await press('q')).toBe('quit');
});

test.each([
  [{ place: 'src/a.ts', line: 40, text: 'any' }, /✗ 40 \+let a: any/],
  [{ place: 'commands', text: 'yarn test' }, /✗ \$ cd api && yarn {3}test/],
  [{ place: 'commits', text: 'Fixed the cart bug' }, /✗ Fixed the cart bug/],
  [{ place: 'answer', text: 'when present' }, /✗ Answer when present/],
  [{ place: 'files', text: 'src/a.ts' }, /✗ src\/a\.ts \(new\)/],
])('marks the offending line for %j', async (excerpt, marked) => {
  expect(await browse(failingOn(excerpt)).press('enter', 'enter', 'n')).toMatch(marked);
});

test('reaches a marked line far down a huge diff', async () => {
  const patch = patchAdding('src/a.ts', code(100_000, 90_000, 'let a: any'));
  const { press } = browse(failingOn({ place: 'src/a.ts', line: 90_000, text: 'any' }), () => ({ patch }));
  expect(await press('enter', 'enter', 'n')).toMatch(/✗ +90000 \+let a: any/);
});

test('filters by words of the row or the rule, and takes q as a letter meanwhile', async () => {
  const { press } = browse(samples.compliance);
  expect(await press('/', 'q')).toContain('Nothing to show');
  expect(await press('backspace', ...'DATABASE route', 'enter')).toMatch(/> +Keep database[^]*1 of 1 /);
  expect(await press('escape')).toContain('1 of 8 ');
});

test('keys that arrive together each act on the page that the one before opened', async () => {
  const { press } = browse(samples.compliance);
  expect(await press('/no-any\r\r\r\t')).toMatch(/› no-any › trial[^]*Answer when present\.\n/);
  expect(await press('hh')).toContain('1 of 1  /no-any');
});

test('a list keeps its place while a page above it is open', async () => {
  const { press } = browse(samples.compliance);
  const scrolled = await press('enter', 'G', 'kk');
  expect(await press('enter', 'escape')).toBe(scrolled);
});

test('a trial whose files are gone is named, and the run stays open', async () => {
  const { run, press } = browse(failingOn());
  rmSync(`${run.folder}/trials`, { recursive: true });
  expect(await press('enter', 'enter')).toContain('cannot be read');
  expect(await press('escape')).toContain('✗ failed');
});

describe.each([...Object.entries(samples), ...Object.entries(hostileSamples)])('%s', (_, script) => {
  test('fits the window and stays text, whatever is pressed and however it is resized', async () => {
    const evidence = {
      prompt: hostile,
      answer: `${hostile}\n\r${'漢'.repeat(90)}`,
      patch: patchAdding('漢.ts', [hostile]),
    };
    const { run, press, resize } = browse(script, () => evidence);
    const keys = ['enter', 'enter', 'enter', 'j', 'k', 'G', 'g', ' ', 'tab', 'n', ']', '[', 'escape', '?', 'r'];
    const step = fc.record({
      key: fc.constantFrom(...keys),
      width: fc.integer({ min: 50, max: 130 }),
      height: fc.integer({ min: 1, max: 30 }),
    });
    for (const { key, width, height } of fc.sample(step, { seed: 3, numRuns: 40 })) {
      resize(width, height);
      const lines = (await press(key)).split('\n');
      expect(lines).toHaveLength(height);
      expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
      expect(lines.join('')).not.toMatch(/\p{Cc}|\p{Bidi_Control}|undefined|cannot be shown/u);
    }
    const trials = run.records.filter(
      ({ agent, subject }) => agent === run.records[0].agent && subject === run.records[0].subject,
    );
    expect(new Set(pairsOf(trials, trials[0].subject).flat().filter(Boolean))).toEqual(new Set(trials));
  });
});
