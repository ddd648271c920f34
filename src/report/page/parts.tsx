/** @jsxImportSource preact */
import type { ComponentChildren, JSX } from 'preact';
import type { Scorecard } from '../../scoring/types.js';
import { clip } from '../../text/clip.js';
import { inert } from '../../text/terminal.js';
import { count } from '../view/numbers.js';
import type { Standing } from '../view/standings.js';
import type { Table } from '../view/tables.js';
import type { View } from '../view/view.js';

export interface PageProps {
  view: View;
  scorecard?: Scorecard;
}

/** Keeps the page small enough to post, whatever the size of the run. */
export const mostRows = 500;

export function Section({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section>
      <div>
        <h2>{title}</h2>
        {hint && <p class="soft">{hint}</p>}
      </div>
      {children}
    </section>
  );
}

export function Pill({
  standing,
  times,
}: {
  standing: Pick<Standing, 'tone' | 'symbol' | 'label'>;
  times?: number;
}): JSX.Element {
  const { tone, symbol, label } = standing;
  return <span class={`pill ${tone}`}>{`${symbol} ${label}${times === undefined ? '' : `: ${times}`}`}</span>;
}

/** Shows one of our own sentences, in which backticks mark commands. */
export function Prose({ text }: { text: string }): JSX.Element {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part))}</>;
}

export function Notes({ notes }: { notes: string[] }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <ul class="notes">
      {notes.slice(0, mostRows).map((note) => (
        <li>
          <Prose text={note} />
        </li>
      ))}
    </ul>
  );
}

export function NotesSection({ view: { notes } }: PageProps): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <Section title="Notes">
      <Notes notes={notes} />
    </Section>
  );
}

export function TableSection({ table, children }: { table: Table; children?: ComponentChildren }): JSX.Element {
  const { title, columns, rows, notes } = table;
  return (
    <Section title={title}>
      {children}
      <div class="card scroll" tabindex={0}>
        <table class={columns.length > 3 ? 'wide' : undefined}>
          <thead>
            <tr>
              {columns.map((column) => (
                <th scope="col">{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, mostRows).map((row) => (
              <tr>
                {row.map(({ text, tone }, index) => (
                  <td class={tone} data-column={columns[index]}>
                    {clip(text, 200)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <More of={rows.length} />
      {notes.map((note) => (
        <p class="soft">{note}</p>
      ))}
    </Section>
  );
}

export function More({ of }: { of: number }): JSX.Element | null {
  return of > mostRows ? <p class="soft">And {count(of - mostRows, 'more row')}, which the JSON has.</p> : null;
}

export function Diff({ patch }: { patch: string }): JSX.Element {
  const lines = inert(clip(patch, 30_000)).trimEnd().split('\n');
  const toneOf = (line: string): string | undefined => {
    if (/^(diff |index |--- (a\/|\/dev)|\+\+\+ (b\/|\/dev)|@@)/.test(line)) return 'soft';
    return line.startsWith('+') ? 'good' : line.startsWith('-') ? 'bad' : undefined;
  };
  return (
    <pre class="card diff">
      {lines.map((line) => (
        <span class={toneOf(line)}>{line || ' '}</span>
      ))}
    </pre>
  );
}
