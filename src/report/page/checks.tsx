/** @jsxImportSource preact */
import type { JSX } from 'preact';
import { clipLine } from '../../text/clip.js';
import { groupBy } from '../../text/group-by.js';
import type { Finding } from '../view/findings.js';
import { intervalText, rateText, unjudgedText } from '../view/numbers.js';
import { Details, FailureFigure, More, mostRows, type PageProps, Pill, Prose, RuleQuote, Section } from './parts.js';
import { Curve, IntervalAxis, Intervals } from './plots.js';

export function Checks({ view: { findings, curve, legend } }: PageProps): JSX.Element | null {
  if (findings.length === 0) return null;
  const shown = findings.slice(0, mostRows).map((finding, index) => ({ finding, id: anchorOf(index) }));
  if (curve) {
    return (
      <Section title={curve.title} hint={`The rate by ${curve.unit}. The band is the 95% interval.`}>
        <div class="multiples">
          {shown.map((row) => (
            <CurveCard {...row} unit={curve.unit} />
          ))}
        </div>
        <More of={findings.length} />
      </Section>
    );
  }
  return (
    <Section
      title="Every check"
      hint={`${legend ? `${legend} ` : ''}A mark is the rate, its bar the 95% interval. Open a row for its evidence.`}
    >
      <div class="card">
        {[...groupBy(shown, ({ finding }) => finding.standing.label).values()].map((rows) => (
          <>
            <div class="measure bar">
              <p class="row">
                <Pill standing={rows[0]!.finding.standing} />
                <small>{rows[0]!.finding.standing.meaning}</small>
              </p>
              <IntervalAxis />
            </div>
            {rows.map((row) => (
              <CheckRow {...row} />
            ))}
          </>
        ))}
      </div>
      <More of={findings.length} />
    </Section>
  );
}

/** By the finding's place in `findings`, since ids may hold anything. */
export function anchorOf(index: number): string {
  return `check-${index + 1}`;
}

interface RowProps {
  finding: Finding;
  id: string;
}

function CheckRow({ finding, id }: RowProps): JSX.Element {
  const { name, tags, rates, main, standing, threshold } = finding;
  const rows = rates.map((row) => ({ ...row, tone: row === main ? standing.tone : undefined }));
  return (
    <details id={id}>
      <summary class="measure">
        <span>
          <b class="id">{name}</b>
          <small>{tags.join(' · ')}</small>
        </span>
        <Intervals rows={rows} threshold={threshold} />
      </summary>
      <div class="detail stack">
        <RuleQuote finding={finding} />
        <p>
          <Prose text={finding.advice} />
        </p>
        <FindingEvidence finding={finding} />
      </div>
    </details>
  );
}

function CurveCard({ finding, id, unit }: RowProps & { unit: string }): JSX.Element {
  const { name, tags, rates, standing, advice } = finding;
  return (
    <div class="card padded stack" id={id}>
      <div class="row">
        <h3>
          <span class="id">{name}</span>
        </h3>
        <Pill standing={standing} />
      </div>
      <small>{tags.join(' · ') || standing.meaning}</small>
      <Curve points={rates} tone={standing.tone} unit={unit} />
      <p>
        <Prose text={advice} />
      </p>
      <details>
        <summary class="soft">Figures and evidence</summary>
        <div class="stack">
          <RuleQuote finding={finding} />
          <FindingEvidence finding={finding} />
        </div>
      </details>
    </div>
  );
}

function FindingEvidence({ finding: { rates, prompts = [], details, failures } }: { finding: Finding }): JSX.Element {
  return (
    <>
      <div class="soft">
        {rates.map(({ label, tally }) => (
          <p>
            {`${label}: ${tally.rate === null ? 'not measured' : `${rateText(tally)}, interval ${intervalText(tally.interval)}`}`}
            {unjudgedText(tally) && `; ${unjudgedText(tally)}`}
          </p>
        ))}
        {prompts.slice(0, 8).map(({ text, tally }) => (
          <p>
            Prompt: “{clipLine(text, 160)}”{tally && <b> {rateText(tally)}</b>}
          </p>
        ))}
      </div>
      <Details details={details} />
      {failures.map((failure) => (
        <FailureFigure failure={failure} />
      ))}
    </>
  );
}
