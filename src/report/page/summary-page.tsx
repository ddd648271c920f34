/** @jsxImportSource preact */
import type { Run } from '../../ledger/types.js';
import type { Scorecard } from '../../scoring/types.js';
import { groupBy } from '../../text/group-by.js';
import type { Summary } from '../types.js';
import { findingsOf } from '../view/findings.js';
import { answerOf, coverageText, factsOf, questionOf } from '../view/headline.js';
import { moment } from '../view/numbers.js';
import { documentOf } from './document.js';
import { Notes, Pill } from './parts.js';
import { sections } from './sections.js';

export function summaryPage(summary: Summary, run: Run, scorecard?: Scorecard): string {
  const { mode, simulated, createdAt } = summary;
  const findings = findingsOf(summary);
  const groups = [...groupBy(findings, ({ standing }) => standing)];
  return documentOf(
    { command: mode, date: moment(createdAt), simulated, question: questionOf(summary), headline: answerOf(summary) },
    <>
      {mode !== 'tasks' && <p class="coverage">{coverageText(summary)}</p>}
      <p class="row facts soft">
        {factsOf(summary).map((fact) => (
          <span>{fact}</span>
        ))}
      </p>
      {findings.length > 1 && (
        <>
          <div class="spread" aria-hidden="true">
            {groups.map(([{ tone }, group]) => (
              <i class={tone} style={`flex:${group.length}`} />
            ))}
          </div>
          <p class="row">
            {groups.map(([standing, group]) => (
              <Pill standing={standing} times={group.length} />
            ))}
          </p>
        </>
      )}
      <Notes notes={summary.notes} />
    </>,
    <>
      <main>
        {sections.map((Section) => (
          <Section run={run} summary={summary} findings={findings} scorecard={scorecard} />
        ))}
      </main>
      <footer class="soft">
        Run {summary.run}, by agents-bench {run.plan.toolVersion}. A rate counts the trials that could be judged:
        outages and trials with nothing to judge never pass or fail. A provisional verdict may change with more trials.
        {mode !== 'tasks' &&
          ' A rule is watched if code checked the work, judged if a model did, and asked if only the reply to a question was read.'}
      </footer>
    </>,
  );
}
