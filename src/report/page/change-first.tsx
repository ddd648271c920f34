/** @jsxImportSource preact */
import type { JSX } from 'preact';
import { judgedIn } from '../../stats/count.js';
import { changeFirst } from '../view/findings.js';
import { count, percent } from '../view/numbers.js';
import { Excerpt, Pill, Prose, RuleQuote, Section, type PageProps } from './parts.js';

const most = 5;

export function ChangeFirst({ summary }: PageProps): JSX.Element | null {
  const pressing = changeFirst(summary);
  if (pressing.length === 0) return null;
  return (
    <Section title="Change first">
      <ol class="pressing">
        {pressing.slice(0, most).map((finding) => {
          const { standing, name, main, rate, tags, advice, excerpt } = finding;
          return (
            <li class={`card padded ${standing.tone}`}>
              <p class="figure">
                <b>{percent(rate)}</b>
                {rate !== null && (
                  <small>{`${main.tally.passed} of ${judgedIn(main.tally)}${main.depth > 0 ? ` at ${main.label}` : ''}`}</small>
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
                  <Prose text={advice.text} />
                </p>
                {excerpt && rate !== null && standing.tone !== 'good' && <Excerpt excerpt={excerpt} />}
              </div>
            </li>
          );
        })}
      </ol>
      {pressing.length > most && <p class="soft">And {count(pressing.length - most, 'more check')} below.</p>}
    </Section>
  );
}
