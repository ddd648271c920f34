/** @jsxImportSource preact */
import type { JSX } from 'preact';
import type { Run } from '../../ledger/types.js';
import { clipLine } from '../../text/clip.js';
import { failingExcerpts, isInQuestion } from '../explain.js';
import { groupBy } from '../../text/group-by.js';
import { indexTrials } from '../trials.js';
import type { Finding } from '../view/findings.js';
import { intervalText, rateText, unjudgedText } from '../view/numbers.js';
import { Excerpt, More, mostRows, Pill, Prose, RuleQuote, Section, type PageProps } from './parts.js';
import { Curve, IntervalAxis, Intervals } from './plots.js';

/** Each check's rates, and behind a click its evidence. */
export function Checks({ run, summary, findings }: PageProps): JSX.Element | null {
  if (findings.length === 0) return null;
  const evidenceOf = evidenceIn(run);
  const shown = findings
    .slice(0, mostRows)
    .map((finding, index) => ({ finding, id: anchorOf(index), evidence: evidenceOf(finding) }));
  if (summary.mode === 'decay') {
    return (
      <Section title="Decay curves" hint="The rate by tokens of padding. The band is the 95% interval.">
        <div class="multiples">
          {shown.map((row) => (
            <DecayCard {...row} />
          ))}
        </div>
        <More of={findings.length} />
      </Section>
    );
  }
  const arms = summary.mode === 'compliance' ? 'With the instructions present and hidden. ' : '';
  return (
    <Section
      title="Every check"
      hint={`${arms}A mark is the rate, its bar the 95% interval. Open a row for its evidence.`}
    >
      <div class="card">
        {[...groupBy(shown, ({ finding }) => finding.standing)].map(([standing, rows]) => (
          <>
            <div class="measure bar">
              <p class="row">
                <Pill standing={standing} />
                <small>{standing.meaning}</small>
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
  evidence: JSX.Element;
}

function CheckRow({ finding, id, evidence }: RowProps): JSX.Element {
  const { name, tags, tallies, main, standing, result } = finding;
  const rows = tallies.map((row) => ({ ...row, tone: row === main ? standing.tone : undefined }));
  return (
    <details id={id}>
      <summary class="measure">
        <span>
          <b class="id">{name}</b>
          <small>{tags.join(' · ')}</small>
        </span>
        <Intervals rows={rows} threshold={'threshold' in result ? result.threshold : undefined} />
      </summary>
      <div class="detail stack">
        <RuleQuote finding={finding} />
        <p>
          <Prose text={finding.advice.text} />
        </p>
        {evidence}
      </div>
    </details>
  );
}

function DecayCard({ finding, id, evidence }: RowProps): JSX.Element {
  const { name, tags, tallies, standing, advice } = finding;
  return (
    <div class="card padded stack" id={id}>
      <div class="row">
        <h3>
          <span class="id">{name}</span>
        </h3>
        <Pill standing={standing} />
      </div>
      <small>{tags.join(' · ') || standing.meaning}</small>
      <Curve points={tallies} tone={standing.tone} unit="tokens of padding" />
      <p>
        <Prose text={advice.text} />
      </p>
      <details>
        <summary class="soft">Figures and evidence</summary>
        <div class="stack">
          <RuleQuote finding={finding} />
          {evidence}
        </div>
      </details>
    </div>
  );
}

function evidenceIn(run: Run): (finding: Finding) => JSX.Element {
  const trialsFor = indexTrials(run);
  const prompts = new Map(run.plan.cases.map(({ id, prompts }) => [id, prompts]));
  return ({ agent, case: subject, check, result, tallies }) => (
    <>
      <div class="soft">
        {tallies.map(({ label, tally }) => (
          <p>
            {`${label}: ${tally.rate === null ? 'not measured' : `${rateText(tally)}, interval ${intervalText(tally.interval)}`}`}
            {unjudgedText(tally) && `; ${unjudgedText(tally)}`}
          </p>
        ))}
        {prompts
          .get(subject)!
          .slice(0, 8)
          .map((prompt, index) => (
            <p>
              Prompt: “{clipLine(prompt, 160)}”{'wordings' in result && <b> {rateText(result.wordings[index]!)}</b>}
            </p>
          ))}
      </div>
      {failingExcerpts(trialsFor(agent, subject).filter(isInQuestion(run.plan, check)), check, 3).map((excerpt) => (
        <Excerpt excerpt={excerpt} />
      ))}
    </>
  );
}
