/** @jsxImportSource preact */
import type { JSX } from 'preact';
import { clipLine } from '../../text/clip.js';
import { groupBy } from '../../text/group-by.js';
import { byFrequency } from '../trials.js';
import type { Leaderboard } from '../types.js';
import { agentLabel } from '../view/headline.js';
import { tablesOf } from '../view/tables.js';
import { mostRows, Section, TableSection, type PageProps } from './parts.js';
import { IntervalAxis, Intervals } from './plots.js';

export function Tables({ summary }: PageProps): JSX.Element {
  return (
    <>
      {tablesOf(summary).map((table, index) => (
        <TableSection table={table}>
          {summary.mode === 'tasks' && index === 0 && (
            <SuccessPlot leaderboard={summary.leaderboard} agents={summary.agents} />
          )}
        </TableSection>
      ))}
    </>
  );
}

export function TaskFailures({ summary }: PageProps): JSX.Element | null {
  if (summary.mode !== 'tasks') return null;
  const failures = summary.results.flatMap(({ task, agent, arm, trials }) => {
    const reasons = trials.flatMap(({ status, reason }) =>
      status !== 'success' && reason ? [`${status}: ${reason}`] : [],
    );
    return byFrequency(reasons)
      .slice(0, 3)
      .map((reason) => ({ task, agent, arm, ...reason }));
  });
  if (failures.length === 0) return null;
  return (
    <Section title="Why trials fell short">
      <div class="card">
        {[...groupBy(failures.slice(0, mostRows), ({ task }) => task)].map(([task, group]) => (
          <details>
            <summary class="padded">
              <b class="id">{task}</b>
            </summary>
            <div class="detail stack">
              {group.map(({ agent, arm, value, times }) => (
                <figure class="excerpt">
                  <figcaption>{`${agent} · ${arm} · ${times}×`}</figcaption>
                  <pre>{clipLine(value, 400)}</pre>
                </figure>
              ))}
            </div>
          </details>
        ))}
      </div>
    </Section>
  );
}

function SuccessPlot({
  leaderboard,
  agents,
}: {
  leaderboard: Leaderboard;
  agents: PageProps['summary']['agents'];
}): JSX.Element {
  return (
    <div class="card">
      <div class="measure bar">
        <small>Success, with its 95% interval</small>
        <IntervalAxis />
      </div>
      {[...groupBy(leaderboard.entries, ({ agent }) => agent)].map(([agent, entries]) => (
        <div class="measure">
          <b>{agentLabel(agents.find(({ key }) => key === agent)!)}</b>
          <Intervals
            rows={entries.map(({ arm, tally }) => ({ label: arm, tally, tone: arm === 'hidden' ? undefined : 'good' }))}
          />
        </div>
      ))}
    </div>
  );
}
