/** @jsxImportSource preact */
import type { Scorecard } from '../../scoring/types.js';
import type { JSX } from 'preact';
import type { Overview } from '../view/overview.js';
import { moment } from '../view/numbers.js';
import type { View } from '../view/view.js';
import { documentOf } from './document.js';
import { Notes, Prose } from './parts.js';
import { sections } from './sections.js';

export function summaryPage(view: View, scorecard?: Scorecard): string {
  const { mode, simulated, createdAt, question, answer, overview } = view;
  return documentOf(
    { command: mode, date: moment(createdAt), simulated, question, headline: answer },
    <>
      <Notes notes={view.alerts} />
      {overview && <Counts overview={overview} />}
      <p class="row facts soft">
        {view.facts.map((fact) => (
          <span>{fact}</span>
        ))}
      </p>
    </>,
    <>
      <main>
        {sections.map((Section) => (
          <Section view={view} scorecard={scorecard} />
        ))}
      </main>
      <footer class="soft">
        Run {view.run}, by agents-bench {view.toolVersion}. {view.footnote}
      </footer>
    </>,
  );
}

function Counts({ overview: { states, sentences } }: { overview: Overview }): JSX.Element {
  return (
    <>
      <ul class="states">
        {states.map(({ state, tone, label, meaning, count }) => (
          <li class={count > 0 ? tone : 'none'}>
            <a href={count > 0 ? `#${state}` : undefined}>
              <b>{count}</b> {label}
            </a>{' '}
            <small>{meaning}</small>
          </li>
        ))}
      </ul>
      <div>
        {sentences.map((sentence) => (
          <p>
            <Prose text={sentence} />
          </p>
        ))}
      </div>
    </>
  );
}
