import type { SelfRatingBias, Score, Scorecard, SelfKnowledge } from '../../scoring/types.js';
import { knownMean } from '../../stats/known.js';
import { listed } from '../../text/clip.js';
import { groupBy } from '../../text/group-by.js';
import { count, dollars, missing } from './numbers.js';
import type { Cell, Table } from './tables.js';

const calibrationLabels: Record<SelfRatingBias, string> = {
  overestimation: 'overestimates',
  underestimation: 'underestimates',
  well_calibrated: 'well calibrated',
  not_evaluated: 'not evaluated',
};

export function scoreTables(card: Scorecard): Table[] {
  return [totals(card), pointsByPart(card), orderByProfile(card), humanAgainstSelf(card)].filter(
    ({ rows }) => rows.length > 0,
  );
}

function totals({ scores, profile }: Scorecard): Table {
  const among = (which: (score: Score) => string[]): string => listed([...new Set(scores.flatMap(which))], 8);
  const unrated = scores.filter(({ total }) => total === null).length;
  const scaled = scores.filter(({ total, notApplicable }) => total !== null && notApplicable.length > 0).length;
  const unfinished = scores.filter(({ input }) => input.completed === false).length;
  return {
    title: `Scores out of 100 (${profile} profile)`,
    columns: ['Agent', 'Experiment', 'Score', 'Cost', 'Self-rating'],
    rows: scores.map((score) => [
      { text: score.agent },
      { text: score.experiment + (score.input.completed === false ? ' †' : '') },
      {
        text: score.total === null ? missing : `${score.total.toFixed(2)}${score.notApplicable.length > 0 ? '*' : ''}`,
      },
      { text: dollars(score.cost) },
      gapCell(score),
    ]),
    notes: [
      unrated > 0 &&
        `${missing} ${count(unrated, 'experiment has', 'experiments have')} no score. Missing: ${among((score) => score.missing) || 'a part that applies'}.`,
      scaled > 0 &&
        `* Left out as not applying, with the rest scaled to 100: ${among((score) => score.notApplicable)}.`,
      unfinished > 0 && '† Not completed.',
    ].filter((note) => typeof note === 'string'),
  };
}

function pointsByPart({ parts, scores }: Scorecard): Table {
  const agents = [...groupBy(scores, ({ agent }) => agent)];
  const partlyScaled = parts.some(({ id }) => scores.some(({ notApplicable }) => notApplicable.includes(id)));
  const cell = (own: Score[], id: string): string =>
    own.every(({ notApplicable }) => notApplicable.includes(id))
      ? 'n/a'
      : (knownMean(own.map((score) => score.parts[id]))?.toFixed(2) ?? missing);
  return {
    title: scores.length > agents.length ? 'Mean points by part' : 'Points by part',
    columns: ['Part', 'Weight', ...agents.map(([agent]) => agent)],
    rows: parts
      .filter(({ weight }) => weight > 0)
      .map(({ id, title, weight }) =>
        [title, String(weight), ...agents.map(([, own]) => cell(own, id))].map((text) => ({ text })),
      ),
    notes: partlyScaled ? ['Where a part was left out, the others can earn more than their weight.'] : [],
  };
}

function orderByProfile({ orders, scores }: Scorecard): Table {
  const agents = [...new Set(scores.map(({ agent }) => agent))];
  const [usual] = orders;
  const rows = orders.map(({ profile, agents: places }) => [
    { text: profile },
    ...agents.map((agent): Cell => {
      const { rank, mean } = places.find((place) => place.agent === agent)!;
      const rise = usual!.agents.find((place) => place.agent === agent)!.rank - rank;
      const text = `#${rank} ${mean.toFixed(2)}`;
      return rise === 0 ? { text } : { text: `${text} ${rise > 0 ? '▲' : '▼'}`, tone: rise > 0 ? 'good' : 'warn' };
    }),
  ]);
  const shared = count(usual?.experiments.length ?? 0, 'experiment');
  const notes = [
    `Mean score over the ${shared} that every agent has one for. Arrows mark a change from the first row. A small difference may be noise.`,
  ];
  return { title: 'Order by profile', columns: ['Profile', ...agents], rows, notes };
}

function humanAgainstSelf({ parts, selfKnowledge }: Scorecard): Table {
  const rows = parts.flatMap(({ id, title }) => {
    const pairs = selfKnowledge.map(({ items }) => items.find((item) => item.id === id));
    const texts = pairs.map((pair) => (pair ? `${pair.human.toFixed(1)} / ${pair.self.toFixed(1)}` : missing));
    return pairs.some(Boolean) ? [[title, ...texts].map((text): Cell => ({ text }))] : [];
  });
  return {
    title: 'Human rating / own rating',
    columns: ['Item', ...selfKnowledge.map(({ agent }) => agent)],
    rows: rows.length === 0 ? [] : [...rows, [{ text: 'Gap' }, ...selfKnowledge.map(gapCell)]],
    notes: ["An agent's own rating never counts toward its score."],
  };
}

/** Cut, not rounded, so that a gap just under 0.5 does not read as 0.50. */
export function gapCell({ gap, calibration }: SelfKnowledge): Cell {
  if (gap === null) return { text: calibrationLabels[calibration] };
  const text = `${gap < 0 ? '-' : gap > 0 ? '+' : ' '}${Math.abs(gap).toFixed(9).slice(0, -7)} ${calibrationLabels[calibration]}`;
  return { text, tone: calibration === 'well_calibrated' ? 'good' : 'fair' };
}
