import { describe, expect, test } from 'vitest';
import { readEvaluations } from '../../src/scoring/evaluation-file.js';
import { rubricOf } from '../../src/scoring/rubric.js';
import { scorecardOf } from '../../src/scoring/scorecard.js';
import { loadConfig } from '../../src/suite/config.js';
import { cli } from '../support/cli.js';
import { tempFolder } from '../support/repo.js';
import { example, exampleText } from './example.js';

async function scoreOf(content) {
  const evaluations = await readEvaluations(tempFolder({ 'e.json': content }), ['e.json'], rubricOf());
  return scorecardOf(evaluations, rubricOf()).scores[0];
}

describe('the command', () => {
  test('scores files outside git, by the config of the folder', async () => {
    const folder = tempFolder({
      'a.json': exampleText,
      'b.json': JSON.stringify(example((it) => (it.review.score = 10), 'b')),
      '.agents-bench/config.yaml': 'rubric:\n  time: { full_minutes: 100 }\n',
    });
    const { scores } = JSON.parse((await cli(folder, ['score', 'a.json', 'b.json', '--json'])).stdout);
    expect(scores).toMatchObject([
      { agent: 'a', experiment: 'A', total: 78.83, gap: 0.4, calibration: 'well_calibrated' },
      { agent: 'b', total: 81.33 },
    ]);
    const { stdout } = await cli(folder, ['score', 'a.json', 'b.json', '--profile', 'review']);
    expect(stdout).toContain('review profile');
    expect(stdout).toMatch(/default +#2 78\.83 +#1 81\.33/);
  });

  test.each([
    [['bad.json'], 'bad.json:20: experiments.A.qualitative.readability.human: 6 is not a rating from 1 to 5.'],
    [['a.json', 'copy.json'], 'is also in a.json'],
    [['a.json', '--profile', 'taem'], 'Did you mean "team"?'],
    [['none.json'], 'none.json: Cannot read'],
    [[], 'Give either'],
  ])('%j exits 2 with nothing on stdout', async (args, message) => {
    const bad = exampleText.replace('"human": 4', '"human": 6');
    const folder = tempFolder({ 'a.json': exampleText, 'copy.json': exampleText, 'bad.json': bad });
    const { exitCode, stdout, stderr } = await cli(folder, ['score', ...args, '--json']);
    expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
    expect(stderr).toContain(message);
  });
});

describe('an evaluation file', () => {
  test.each([
    ['"passed": 17', '"passed": 19', 'common_tests.backend.passed: "passed" (19) is over "total" (18)'],
    ['"ai_self": 5', '"ai_self": 0', 'error_handling.ai_self: 0 is not a rating'],
    ['"score": 7.5', '"score": 75', 'review.score: 75 is not a score'],
    ['"score": 7.5', '"score": "7,5"', 'review.score: "7,5" is not a score'],
    [': 92', ': -1', 'development_minutes: -1 is not'],
    ['"readability"', '"readabilty"', 'Did you mean "readability"?'],
    ['"error_handling"', '"errorHandling"', 'Did you mean "error_handling"?'],
    ['"human": 3', '"humna": 3', 'ui_quality.humna: Unknown key'],
    ['"common_tests"', '"common_test"', 'Did you mean "common_tests"?'],
    ['"experiments"', '"experiment"', 'Did you mean "experiments"?'],
    ['"completed": true,', '"completed": true, "completed": false,', 'given twice'],
    ['"completed": true,', '"completed": true', 'e.json:6: This is not valid JSON'],
  ])('with %s as %s is refused by name', async (from, to, message) => {
    await expect(scoreOf(exampleText.replace(from, to))).rejects.toThrow(message);
  });

  test.each([
    ['UTF-16', Buffer.from(`\uFEFF${exampleText}`, 'utf16le')],
    ['tabs and CRLF', exampleText.replaceAll('  ', '\t').replaceAll('\n', '\r\n')],
    ['one line', JSON.stringify(example())],
    ['comments and trailing commas', exampleText.replace('7.5 }', '7.5, } /* fair */')],
    ['quoted numbers', exampleText.replaceAll(/: ([\d.]+)/g, ': "$1"')],
  ])('in %s gives the same score', async (_, content) => {
    expect((await scoreOf(content)).total).toBe(74.7);
  });

  test.each(['"n/a"', '{ "human": "N/A", "ai_self": 4 }', '{ "applies": false }'])(
    '%s does not apply',
    async (value) => {
      const score = await scoreOf(exampleText.replace('{ "human": 3, "ai_self": 4 }', value));
      expect(score).toMatchObject({ notApplicable: ['ui_quality'], total: 77.29 });
    },
  );

  test('keeps extra keys, and does not score them', async () => {
    const evaluation = example((it, { agent }) => {
      agent.mode = 'auto';
      it.reviewer = 'second shift';
      it.qualitative.api_quality = { human: 9 };
    });
    expect(await scoreOf(JSON.stringify(evaluation))).toMatchObject({ total: 74.7, input: evaluation.experiments.A });
  });

  test('that is nested too deep is refused', async () => {
    await expect(scoreOf(`{"x":${'['.repeat(5000)}${']'.repeat(5000)}}`)).rejects.toThrow('nested over the limit');
  });
});

test.each([
  ['weights: { readabilty: 5 }', 'Did you mean "readability"?'],
  ['not_applicable: [ui]', '"ui" is no part of the score'],
  ['items: { security: {} }', 'has no weight'],
  ['items: { time: {} }', 'cannot be named "time"'],
  ['time: { full_minutes: 200 }', '"zero_minutes" is not above'],
])('the config %s is refused', async (line, message) => {
  const root = tempFolder({ '.agents-bench/config.yaml': `rubric:\n  ${line}\n` });
  await expect(loadConfig(root)).rejects.toThrow(message);
});
