/** @jsxImportSource preact */
import type { JSX } from 'preact';
import type { Trend, TrendSeries } from '../trend/types.js';
import { count, moment, rateText } from '../view/numbers.js';
import {
  axisLabelsOf,
  dropEventsOf,
  dropText,
  eventTitle,
  namerOf,
  trendHeadline,
  trendNotes,
  trendQuestion,
  trendStanding,
} from '../view/trend.js';
import { documentOf } from './document.js';
import { Diff, More, mostRows, Notes, Pill, Prose, Section } from './parts.js';
import { Curve } from './plots.js';

const mostEvents = 20;
const mostPoints = 100_000;

export function trendPage(trend: Trend): string {
  const nameOf = namerOf(trend);
  const events = dropEventsOf(trend);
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
      {events.length > 0 && (
        <Section title="Drops" hint="These are too large to be noise. The newest comes first.">
          <ol class="pressing">
            {events.slice(0, mostEvents).map((event) => (
              <li class="card padded stack bad">
                <div class="row">
                  <h3>{eventTitle(event)}</h3>
                  <small>{moment(event.to.createdAt)}</small>
                </div>
                {event.drops.slice(0, mostRows).map(({ series, drop }) => (
                  <p>
                    <Prose text={nameOf(series)} /> <small>{dropText(drop)}</small>
                  </p>
                ))}
                <p>{event.changes}</p>
                {event.patch && <Diff patch={event.patch} />}
              </li>
            ))}
          </ol>
          {events.length > mostEvents && (
            <p class="soft">The drops of {count(events.length - mostEvents, 'earlier run')} are marked below.</p>
          )}
        </Section>
      )}
      <Section
        title="Run by run"
        hint="The rate with the file. The true rate lies in the band, 95 times in 100. A dashed line marks a drop."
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
  const recent = series.points.slice(-most);
  const labels = axisLabelsOf(recent);
  const points = recent.map((point, at) => ({ label: labels[at]!, tally: point.tally, flagged: dropped.has(point) }));
  return (
    <div class="card padded stack">
      <div class="row">
        <h3>
          <Prose text={name} />
        </h3>
        <Pill standing={standing} />
      </div>
      <small>{`Now ${rateText(points.at(-1)!.tally)} · last ${count(points.length, 'run')}`}</small>
      <Curve points={points} tone={standing.tone} unit="run" />
    </div>
  );
}
