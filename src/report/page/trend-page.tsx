/** @jsxImportSource preact */
import type { JSX } from 'preact';
import type { Trend, TrendSeries } from '../trend/types.js';
import { count, moment, percent, rateText } from '../view/numbers.js';
import { dropsOf, dropText, namerOf, trendHeadline, trendNotes, trendQuestion, trendStanding } from '../view/trend.js';
import { documentOf } from './document.js';
import { Diff, More, mostRows, Notes, Pill, Section } from './parts.js';
import { Curve } from './plots.js';

const mostDrops = 20;
const mostPoints = 100_000;

export function trendPage(trend: Trend): string {
  const nameOf = namerOf(trend);
  const drops = dropsOf(trend);
  const shown = trend.series.slice(0, mostRows);
  const newest = shown
    .map(({ points }) => points.at(-1)!.createdAt)
    .sort()
    .at(-1);
  const masthead = {
    command: 'trend',
    date: newest ? moment(newest) : '',
    simulated: trend.series.some(({ simulated }) => simulated),
    question: trendQuestion,
    headline: trendHeadline(trend),
  };
  return documentOf(
    masthead,
    <Notes notes={trendNotes(trend)} />,
    <main>
      {drops.length > 0 && (
        <Section title="Drops" hint="Too large to be noise. The newest first.">
          <ol class="pressing">
            {drops.slice(0, mostDrops).map(({ series, drop, patch }) => (
              <li class="card padded bad">
                <p class="figure">
                  <b>{percent(drop.to.tally.rate)}</b>
                  <small>was {percent(drop.from.tally.rate)}</small>
                </p>
                <div class="stack">
                  <div class="row">
                    <h3>
                      <span class="id">{nameOf(series)}</span>
                    </h3>
                    <small>{moment(drop.to.createdAt)}</small>
                  </div>
                  <p>{dropText(drop)}</p>
                  {patch && <Diff patch={patch} />}
                </div>
              </li>
            ))}
          </ol>
          {drops.length > mostDrops && (
            <p class="soft">And {count(drops.length - mostDrops, 'earlier drop')}, marked below.</p>
          )}
        </Section>
      )}
      <Section
        title="Run by run"
        hint="The rate with the instructions present. The band is the 95% interval; a dashed line marks a drop."
      >
        <div class="multiples">
          {shown.map((series) => (
            <SeriesCard series={series} name={nameOf(series)} most={Math.floor(mostPoints / shown.length)} />
          ))}
        </div>
        <More of={trend.series.length} />
      </Section>
    </main>,
  );
}

function SeriesCard({ series, name, most }: { series: TrendSeries; name: string; most: number }): JSX.Element {
  const standing = trendStanding(series);
  const dropped = new Set(series.drops.map(({ to }) => to));
  const points = series.points
    .slice(-most)
    .map((point) => ({ label: point.createdAt.slice(0, 10), tally: point.tally, flagged: dropped.has(point) }));
  return (
    <div class="card padded stack">
      <div class="row">
        <h3>
          <span class="id">{name}</span>
        </h3>
        <Pill standing={standing} />
      </div>
      <small>{`Now ${rateText(points.at(-1)!.tally)} · last ${count(points.length, 'run')}`}</small>
      <Curve points={points} tone={standing.tone} unit="run" />
    </div>
  );
}
