import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { gapCell } from '../../src/report/view/score-tables.js';
import { rubricOf } from '../../src/scoring/rubric.js';
import { scorecardOf } from '../../src/scoring/scorecard.js';
import { rubricSchema } from '../../src/suite/rubric-schema.js';
import { example } from './example.js';

const scoreOf = (edit, settings = {}, profile) =>
  scorecardOf([example(edit)], rubricOf(rubricSchema.parse(settings)), profile).scores[0];

describe('points', () => {
  test('the example gives 74.7, with its cost beside it', () => {
    const { parts, total, cost, gap, calibration } = scoreOf();
    expect(Object.values(parts)).toEqual([18.33, 5.87, 8, 12, 9, 6, 8, 7.5]);
    expect({ total, cost, gap, calibration }).toEqual({
      total: 74.7,
      cost: 1,
      gap: 0.4,
      calibration: 'well_calibrated',
    });
  });

  test.each([
    [0, 10],
    [30, 10],
    [31, 9.93],
    [105, 5],
    [179, 0.07],
    [180, 0],
    [999, 0],
  ])('%d minutes give %d', (minutes, points) => {
    expect(scoreOf((it) => (it.quantitative.development_minutes = minutes)).parts.time).toBe(points);
  });

  test.each([undefined, null, {}, { all: { passed: 0, total: 0 } }])('no tests (%j) score 0', (tests) => {
    expect(scoreOf((it) => (it.quantitative.common_tests = tests))).toMatchObject({
      parts: { tests: 0 },
      total: 56.37,
    });
  });

  test.each([
    ['readability', (it) => (it.qualitative.readability.human = null)],
    ['documentation', (it) => delete it.qualitative.documentation],
    ['review', (it) => delete it.review],
    ['time', (it) => delete it.quantitative.development_minutes],
  ])('without %s there is no total', (part, edit) => {
    expect(scoreOf(edit)).toMatchObject({ total: null, missing: [part], parts: { [part]: null } });
  });

  test('a review of 0 is a rating', () => {
    expect(scoreOf((it) => (it.review.score = 0)).total).toBe(67.2);
  });

  test('an item that does not apply is left out, and the rest is scaled', () => {
    const inFile = scoreOf((it) => (it.qualitative.ui_quality.applies = false));
    expect(inFile).toMatchObject({ notApplicable: ['ui_quality'], total: 77.29, gap: 0.25 });
    expect(inFile.parts).not.toHaveProperty('ui_quality');
    expect(scoreOf(undefined, { not_applicable: 'ui_quality' }).parts).toEqual(inFile.parts);
  });

  test("the user's weights, items and time limits", () => {
    const settings = { items: { security: {} }, weights: { security: 15, ui_quality: 0 }, time: { full_minutes: 92 } };
    const rated = scoreOf((it) => (it.qualitative.security = { human: 5 }), settings);
    expect(rated).toMatchObject({ parts: { security: 15, time: 10 }, total: 84.83 });
    expect(scoreOf(undefined, settings, 'team').missing).toEqual(['security']);
  });

  test('a fee with no number of runs is no cost', () => {
    expect(scoreOf((it) => (it.quantitative.cost.estimated_sessions_per_month = 0)).cost).toBeNull();
  });

  test('with any weights, perfect work gets 100 to within rounding, and never more', () => {
    const weight = fc.integer({ min: 1, max: 50 });
    const perfect = (it) => {
      it.quantitative = { development_minutes: 1, common_tests: { all: { passed: 3, total: 3 } } };
      for (const item of Object.values(it.qualitative)) item.human = 5;
      it.review.score = 10;
    };
    fc.assert(
      fc.property(fc.record({ tests: weight, time: weight, readability: weight, review: weight }), (weights) => {
        const { total } = scoreOf(perfect, { weights });
        return total >= 99.96 && total <= 100;
      }),
      { seed: 1 },
    );
  });
});

describe('self-knowledge', () => {
  test.each([
    [
      [
        [3, 4],
        [3, 3],
      ],
      0.5,
      'overestimation',
    ],
    [
      [
        [4, 3],
        [3, 3],
      ],
      -0.5,
      'underestimation',
    ],
    [[[3.6, 4.1]], 0.5, 'overestimation'],
    [[[3, 3.499]], 0.499, 'well_calibrated'],
    [
      [
        [3, null],
        [null, 5],
      ],
      null,
      'not_evaluated',
    ],
  ])('%j is a gap of %s', (pairs, gap, calibration) => {
    const ids = ['readability', 'documentation'];
    const qualitative = Object.fromEntries(pairs.map(([human, self], index) => [ids[index], { human, ai_self: self }]));
    expect(scoreOf((it) => (it.qualitative = qualitative))).toMatchObject({ gap, calibration });
  });

  test('a gap under 0.5 is never shown as 0.50', () => {
    expect(gapCell({ gap: 0.499, calibration: 'well_calibrated' }).text).toBe('+0.49 well calibrated');
  });
});

describe('order of agents', () => {
  const quick = example((it) => (it.quantitative.development_minutes = 20), 'quick');
  const tidy = example((it) => (it.qualitative.documentation.human = it.qualitative.readability.human = 5), 'tidy');
  const ordersOf = (evaluations) =>
    Object.fromEntries(
      scorecardOf(evaluations, rubricOf()).orders.map(({ profile, agents }) => [
        profile,
        agents.map(({ rank, agent }) => `${rank} ${agent}`),
      ]),
    );

  test('changes with the profile', () => {
    expect(ordersOf([quick, tidy])).toMatchObject({ prototype: ['1 quick', '2 tidy'], team: ['1 tidy', '2 quick'] });
  });

  test('rests only on experiments that every agent has a total for', () => {
    const padded = example((it, { experiments }) => (experiments.easy = quick.experiments.A), 'padded');
    expect(ordersOf([example(), padded]).default).toEqual(['1 a', '1 padded']);
    expect(ordersOf([quick, example((it) => delete it.review)])).toEqual({});
  });
});
