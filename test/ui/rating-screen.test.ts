import { readFileSync } from 'node:fs';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { shuffledFor } from '../../src/scoring/blind.js';
import { Ratings } from '../../src/scoring/ratings.js';
import { Sheet } from '../../src/scoring/sheet.js';
import { RatingScreen } from '../../src/ui/rate/rating-screen.js';
import { storeTaskRun } from '../scoring/task-run.js';
import { tempFolder } from '../support/repo.js';
import { openScreen } from './screen.js';

function rate(run, rater = 'first') {
  const sheet = new Sheet(run, rater, new Ratings(run, run.plan.rubric), run.plan.rubric);
  return { sheet, ...openScreen(RatingScreen, { sheet }) };
}

test('shows the diff and the anchors, and nothing of who made it or what it thinks of it', async () => {
  const run = storeTaskRun(tempFolder());
  const ratings = new Ratings(run, run.plan.rubric);
  for (const { id } of run.records)
    ratings.add({ trial: id, source: 'ai_self', by: 'falcon', values: { readability: 5 }, note: 'superb' });
  const { press } = rate(run);
  for (const frame of [await press(), await press(']'), await press(']')]) {
    expect(frame).toMatch(/solve\('\w+'\); \/\/ \[agent\] was here/);
    expect(frame).toMatch(/Readability +· +│ 5 Clear names and structure[^]*1 Cannot be followed[^]*start from 3/);
    expect(frame).not.toMatch(
      /falcon|heron|claude|codex|generated|authored|5\/5|deserves|superb|private|partial|success|0000/i,
    );
  }
  expect(await press('p')).toContain('Fix it.');
});

test('saves each answer at once, with who and when, and goes on where the rater stopped', async () => {
  const run = storeTaskRun(tempFolder());
  const { press, sheet } = rate(run);
  await press('6', '0', '4');
  expect(JSON.parse(readFileSync(`${run.folder}.scores/ratings.jsonl`, 'utf8'))).toMatchObject({
    trial: sheet.trials[0].id,
    by: 'first',
    at: expect.stringMatching(/^\d{4}-.*Z$/),
    values: { readability: 4 },
  });
  await press('right', 'right', 'down', 'x', '2', '1', 't', 'n', ...'quite 好', 'enter', 'enter', '5');

  const again = rate(run);
  expect(again.sheet.answersOn(sheet.trials[0])).toEqual({
    values: { readability: 4, error_handling: 4, ui_quality: 'n/a', documentation: 2, test_coverage: 1, review: 10 },
    note: 'quite 好',
  });
  expect(await again.press()).toMatch(/^2 of 3: [^]*> Error handling/);
  expect(await again.press(...'33335', 'enter', ...'333335', 'enter')).toBe('quit');
  expect(await rate(run, 'second').press()).toMatch(/^1 of 3: .* 0 rated by second/);
});

test('a pasted note is saved whole, and its end stays in sight', async () => {
  const { press, sheet } = rate(storeTaskRun(tempFolder()));
  const note = `${'quite good '.repeat(100)}work`;
  expect(await press(`n${note}`)).toMatch(/^ {2}Note: ….*good work▏$/m);
  await press('enter');
  expect(sheet.answersOn(sheet.trials[0]).note).toBe(note);
});

test('the order is shuffled, differs by rater, and stays the same for one', () => {
  const run = storeTaskRun(tempFolder(), { design: { runs: 6 } });
  const orderFor = (rater) => shuffledFor(rater, run).map(({ id }) => id);
  expect(orderFor('a')).toEqual(orderFor('a'));
  expect(orderFor('a')).not.toEqual(orderFor('b'));
  expect(orderFor('a')).not.toEqual(orderFor('a').sort());
});

test('no anchor is cut at 80 columns', async () => {
  const { press } = rate(storeTaskRun(tempFolder()));
  for (let item = 0; item < 6; item++) {
    const frame = await press('down');
    expect(frame).not.toContain('…');
    expect(Math.max(...frame.split('\n').map((line) => stringWidth(line)))).toBeLessThanOrEqual(80);
  }
});
