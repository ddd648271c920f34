/** @jsxImportSource preact */
import type { JSX } from 'preact';
import { clipLine } from '../../text/clip.js';
import { groupBy } from '../../text/group-by.js';
import type { Table } from '../view/tables.js';
import { armName } from '../view/tallies.js';
import { mostRows, type PageProps, Section, TableSection } from './parts.js';
import { IntervalAxis, Intervals } from './plots.js';

export function Tables({ view }: PageProps): JSX.Element {
  return (
    <>
      {view.tables.map((table) => (
        <TableSection table={table}>{table.plot && <RatePlot {...table.plot} />}</TableSection>
      ))}
    </>
  );
}

export function TaskFailures({ view: { tasks = [] } }: PageProps): JSX.Element | null {
  const failures = tasks.flatMap(({ id, agent, arm, failures }) =>
    failures.map((reason) => ({ task: id, agent, arm, ...reason })),
  );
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
                  <figcaption>{`${agent} · ${armName(arm)} · ${times}×`}</figcaption>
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

function RatePlot({ caption, groups }: NonNullable<Table['plot']>): JSX.Element {
  return (
    <div class="card">
      <div class="measure bar">
        <small>{caption}</small>
        <IntervalAxis />
      </div>
      {groups.map(({ name, rates }) => (
        <div class="measure">
          <b>{name}</b>
          <Intervals rows={rates.map((rate) => ({ ...rate, label: armName(rate.label) }))} />
        </div>
      ))}
    </div>
  );
}
