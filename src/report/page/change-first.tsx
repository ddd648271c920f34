/** @jsxImportSource preact */
import type { JSX } from 'preact';
import { judgedIn } from '../../stats/count.js';
import { changeFirst } from '../view/findings.js';
import { count, percent } from '../view/numbers.js';
import { FailureFigure, type PageProps, Pill, Prose, RuleQuote, Section } from './parts.js';

const most = 5;

export function ChangeFirst({ view }: PageProps): JSX.Element | null {
  const pressing = changeFirst(view.findings);
  if (pressing.length === 0) return null;
  return (
    <Section title="Change first">
      <ol class="pressing">
        {pressing.slice(0, most).map((finding) => {
          const {
            standing,
            name,
            main,
            rate,
            tags,
            advice,
            failures: [failure],
          } = finding;
          return (
            <li class={`card padded ${standing.tone}`}>
              <p class="figure">
                <b>{percent(rate)}</b>
                {rate !== null && (
                  <small>{`${main.tally.passed} of ${judgedIn(main.tally)}${main.depth ? ` at ${main.label}` : ''}`}</small>
                )}
              </p>
              <div class="stack">
                <div class="row">
                  <h3>
                    <span class="id">{name}</span>
                  </h3>
                  <Pill standing={standing} />
                  <small>{tags.join(' · ')}</small>
                </div>
                <RuleQuote finding={finding} />
                <p>
                  <Prose text={advice} />
                </p>
                {failure && rate !== null && standing.tone !== 'good' && <FailureFigure failure={failure} />}
              </div>
            </li>
          );
        })}
      </ol>
      {pressing.length > most && <p class="soft">And {count(pressing.length - most, 'more check')} below.</p>}
    </Section>
  );
}
