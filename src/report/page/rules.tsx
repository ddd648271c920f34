/** @jsxImportSource preact */
import type { JSX } from 'preact';
import { formatPlace } from '../../errors.js';
import { clipLine } from '../../text/clip.js';
import type { Finding } from '../view/findings.js';
import { count, missing, rateText } from '../view/numbers.js';
import type { RuleResult } from '../view/rules.js';
import { conditionText } from '../view/tallies.js';
import { More, mostRows, type PageProps, Pill, Prose, Section } from './parts.js';
import { Curve, IntervalAxis, Intervals } from './plots.js';
import { CheckTerm, DetailTerms, Proof, Term } from './proof.js';
import { anchorsOf, CellFigures, RulePlace, RuleText } from './rule-parts.js';

const MOST_WORDINGS = 8;
const MOST_CURVES = 60;

export function Rules({ view: { overview, legend } }: PageProps): JSX.Element | null {
  if (!overview || overview.groups.length === 0) return null;
  const { groups, columns } = overview;
  const anchors = anchorsOf(overview);
  const shown = new Set([...anchors.keys()].slice(0, mostRows));
  return (
    <Section title="Every rule" hint="Open a rule for its checks, its advice and the proof of its failures.">
      <div class="card rules" style={`--columns:${Math.max(1, columns.length)}`}>
        {groups.map(({ state, results }) => (
          <>
            <div class="rule bar" id={state.state}>
              <p class="row">
                <Pill standing={state} times={results.length} />
                <small>{state.meaning}</small>
              </p>
              {results.some(({ cells }) => cells.length > 0) &&
                columns.map((column) => <b class="heading">{column}</b>)}
            </div>
            {results
              .filter((rule) => shown.has(rule))
              .map((rule) => (
                <RuleRow rule={rule} columns={columns} anchor={anchors.get(rule)!} legend={legend} />
              ))}
          </>
        ))}
      </div>
      <More of={anchors.size} />
    </Section>
  );
}

export function Curves({ view: { overview, curve } }: PageProps): JSX.Element | null {
  if (!overview || !curve) return null;
  const drawn = [...anchorsOf(overview)].flatMap(([rule, anchor]) =>
    rule.findings.filter(({ rate }) => rate !== null).map((finding) => ({ rule, anchor, finding })),
  );
  if (drawn.length === 0) return null;
  return (
    <Section
      title={curve.title}
      hint={`The rate of each rule, by ${curve.unit}. The true rate lies in the band, 95 times in 100.`}
    >
      <div class="multiples">
        {drawn.slice(0, MOST_CURVES).map(({ rule, anchor, finding: { name, standing, rates, tags } }) => (
          <div class="card padded stack">
            <h3>
              <a href={`#${anchor}`}>
                <RuleText rule={rule} />
              </a>
            </h3>
            <p class="row">
              <Pill standing={standing} />
              <small>{[name, ...tags].join(' · ')}</small>
            </p>
            <Curve points={rates} tone={standing.tone} unit={curve.unit} />
          </div>
        ))}
      </div>
      {drawn.length > MOST_CURVES && (
        <p class="soft">The figures of {count(drawn.length - MOST_CURVES, 'more curve')} are below.</p>
      )}
    </Section>
  );
}

interface RowProps {
  rule: RuleResult;
  columns: string[];
  anchor: string;
  legend: string | undefined;
}

function RuleRow({ rule, columns, anchor, legend }: RowProps): JSX.Element {
  const title = (
    <span class="title">
      <span>
        <RuleText rule={rule} />
      </span>{' '}
      <RulePlace rule={rule} />
    </span>
  );
  if (rule.findings.length === 0) {
    return (
      <div class="unchecked" id={anchor}>
        {title}
        {rule.change && (
          <p class="soft">
            <Prose text={rule.change.advice} />
          </p>
        )}
      </div>
    );
  }
  return (
    <details>
      <summary class="rule">
        {title}
        {columns.map((column) => {
          const cell = rule.cells.find((each) => each.column === column);
          return cell ? <CellFigures cell={cell} /> : <span class="cell empty">{missing}</span>;
        })}
      </summary>
      {/* The anchor lies inside the fold, so that the browser opens it when a link leads there. */}
      <div class="detail stack" id={anchor}>
        {rule.findings.map((finding) => (
          <FindingDetail finding={finding} />
        ))}
        <small>
          A dot is the measured rate. Its bar is the range that holds the true rate, with 95% confidence. {legend}
        </small>
      </div>
    </details>
  );
}

function FindingDetail({ finding }: { finding: Finding }): JSX.Element {
  const {
    name,
    tags,
    rates,
    main,
    standing,
    threshold,
    advice,
    conflicts = [],
    prompts = [],
    details,
    failures,
  } = finding;
  const rows = rates.map((row) => ({
    ...row,
    label: conditionText(row),
    tone: row === main ? standing.tone : undefined,
  }));
  return (
    <div class="finding stack">
      <p class="row">
        <b class="id">{name}</b>
        <Pill standing={standing} />
        <small>{[standing.meaning, ...tags].join(' · ')}</small>
      </p>
      <div>
        <IntervalAxis />
        <Intervals rows={rows} threshold={threshold} />
      </div>
      <dl class="proof">
        <Term label="Advice">
          <Prose text={advice} />
        </Term>
        {conflicts.map((other) => (
          <Term label="In its way">{`“${clipLine(other.text, 300)}”, at ${formatPlace(other)}`}</Term>
        ))}
        {failures.length === 0 && <CheckTerm finding={finding} />}
        {(failures.length === 0 || prompts.length > 1) &&
          prompts.slice(0, MOST_WORDINGS).map(({ text, tally }) => (
            <Term label="Request">
              {clipLine(text, 2000)} {tally && <b>{rateText(tally)}</b>}
            </Term>
          ))}
        <DetailTerms details={details} />
      </dl>
      {failures.map((failure) => (
        <Proof finding={finding} failure={failure} />
      ))}
    </div>
  );
}
