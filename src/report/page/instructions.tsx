/** @jsxImportSource preact */
import type { JSX } from 'preact';
import type { InstructionFile, RuleLocation } from '../../instructions/types.js';
import { groupBy } from '../../text/group-by.js';
import { count } from '../view/numbers.js';
import type { Overview } from '../view/overview.js';
import { symbols, type Tone } from '../view/standings.js';
import { mostRows, type PageProps, Section } from './parts.js';
import { anchorsOf } from './rule-parts.js';

interface Mark extends RuleLocation {
  tone: Tone;
  label: string;
  /** An untested rule has nothing to link to. */
  anchor?: string;
}

const mostCharacters = 200_000;
const mostLines = 4000;

/** Shows the instruction files themselves, with each rule marked by its state. */
export function Instructions({ view: { instructions, overview, findings } }: PageProps): JSX.Element | null {
  if (!instructions || !overview || findings.length === 0) return null;
  const marks = groupBy(marksOf(overview), ({ file }) => file);
  const files = instructions
    .filter(({ text }) => text.trim() !== '')
    .sort((a, b) => Number(marks.has(b.path)) - Number(marks.has(a.path)));
  if (files.length === 0) return null;
  let room = mostCharacters;
  const shown = files.flatMap((file) => {
    const text = file.text.slice(0, Math.max(0, room)).split('\n', mostLines).join('\n');
    room -= file.text.length + 20 * text.split('\n').length + 500;
    return text === '' ? [] : [{ ...file, text, cut: text.length < file.text.length }];
  });
  return (
    <Section title="The instruction files" hint="Each line that was read as a rule is marked with its result.">
      {shown.map((file, index) => (
        <Source file={file} marks={marks.get(file.path) ?? []} isOpen={index === 0} />
      ))}
      {shown.length < files.length && (
        <p class="soft">And {count(files.length - shown.length, 'more file')}, in plan.json.</p>
      )}
    </Section>
  );
}

function marksOf(overview: Overview): Mark[] {
  const anchors = new Map([...anchorsOf(overview)].slice(0, mostRows));
  return overview.groups.flatMap(({ state: { tone, symbol, label }, results }) =>
    results.flatMap((rule): Mark[] => {
      const anchor = rule.findings.length > 0 ? anchors.get(rule) : undefined;
      const conflicts = rule.findings.flatMap((finding) => finding.conflicts ?? []);
      return [
        ...conflicts.map((place) => ({
          ...place,
          anchor,
          tone: 'bad' as const,
          label: `${symbols.bad} in another rule's way`,
        })),
        ...(rule.place ? [{ ...rule.place, anchor, tone, label: `${symbol} ${label}` }] : []),
      ];
    }),
  );
}

interface SourceProps {
  file: InstructionFile & { cut: boolean };
  marks: Mark[];
  isOpen: boolean;
}

function Source({ file, marks, isOpen }: SourceProps): JSX.Element {
  const tones = new Map<number, Tone>();
  for (const { line, endLine, tone } of marks.toReversed())
    for (let at = line; at <= endLine; at++) tones.set(at, tone);
  const starting = groupBy(marks, ({ line }) => line);
  return (
    <details class="card" open={isOpen}>
      <summary class="bar">
        <b class="id">{file.path}</b>
      </summary>
      <div class="source">
        {file.text
          .trimEnd()
          .split('\n')
          .map((text, index) => (
            <div class={tones.has(index + 1) ? `ruled ${tones.get(index + 1)}` : undefined}>
              <i>{index + 1}</i>
              <pre>{text}</pre>
              {starting.has(index + 1) && (
                <span class="verdicts">
                  {starting.get(index + 1)!.map(({ anchor, tone, label }) => (
                    <a class={tone} href={anchor && `#${anchor}`}>
                      {label}
                    </a>
                  ))}
                </span>
              )}
            </div>
          ))}
      </div>
      {file.cut && <p class="bar soft">The rest is in plan.json.</p>}
    </details>
  );
}
