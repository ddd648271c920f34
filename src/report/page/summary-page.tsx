/** @jsxImportSource preact */
import type { Scorecard } from '../../scoring/types.js';
import { groupsOf } from '../view/findings.js';
import { moment } from '../view/numbers.js';
import type { View } from '../view/view.js';
import { documentOf } from './document.js';
import { Notes, Pill } from './parts.js';
import { sections } from './sections.js';

export function summaryPage(view: View, scorecard?: Scorecard): string {
  const { mode, simulated, createdAt, question, answer, coverage, findings } = view;
  const groups = groupsOf(findings);
  return documentOf(
    { command: mode, date: moment(createdAt), simulated, question, headline: answer },
    <>
      {coverage && <p class="coverage">{coverage}</p>}
      <p class="row facts soft">
        {view.facts.map((fact) => (
          <span>{fact}</span>
        ))}
      </p>
      {findings.length > 1 && (
        <>
          <div class="spread" aria-hidden="true">
            {groups.map(({ standing: { tone }, findings: group }) => (
              <i class={tone} style={`flex:${group.length}`} />
            ))}
          </div>
          <p class="row">
            {groups.map(({ standing, findings: group }) => (
              <Pill standing={standing} times={group.length} />
            ))}
          </p>
        </>
      )}
      <Notes notes={view.notes} />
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
