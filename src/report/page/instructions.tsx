/** @jsxImportSource preact */
import type { JSX } from 'preact';
import type { InstructionFile } from '../../instructions/types.js';
import { clip } from '../../text/clip.js';
import { groupBy } from '../../text/group-by.js';
import type { Finding } from '../view/findings.js';
import { count, percent } from '../view/numbers.js';
import { symbols, type Tone } from '../view/standings.js';
import type { View } from '../view/view.js';
import { anchorOf } from './checks.js';
import { type PageProps, Section } from './parts.js';

interface Mark {
  file: string;
  line: number;
  endLine: number;
  tone: Tone;
  text: string;
  anchor: string;
}

const mostCharacters = 200_000;
const mostLines = 4000;

/** Shows the instruction files themselves, with each rule marked by its verdict. */
export function Instructions({ view: { instructions, findings } }: PageProps): JSX.Element | null {
  if (!instructions || findings.length === 0) return null;
  const verdicts = groupBy(verdictsOf(findings), ({ file }) => file);
  const files = instructions.files
    .filter(({ text }) => text.trim() !== '')
    .sort((a, b) => Number(verdicts.has(b.path)) - Number(verdicts.has(a.path)));
  if (files.length === 0) return null;
  const rules = groupBy(instructions.rules, ({ rule }) => rule.file);
  let room = mostCharacters;
  const shown = files.flatMap((file) => {
    const text = file.text.slice(0, Math.max(0, room)).split('\n', mostLines).join('\n');
    room -= file.text.length + 20 * text.split('\n').length + 500;
    return text === '' ? [] : [{ ...file, text, cut: text.length < file.text.length }];
  });
  return (
    <Section
      title="The instructions"
      hint="Each rule with its verdict. A rule is untested if no check that quotes it was measured in this run."
    >
      {shown.map((file, index) => (
        <Source
          file={file}
          rules={rules.get(file.path) ?? []}
          verdicts={verdicts.get(file.path) ?? []}
          first={index === 0}
        />
      ))}
      {shown.length < files.length && (
        <p class="soft">And {count(files.length - shown.length, 'more file')}, in plan.json.</p>
      )}
    </Section>
  );
}

function verdictsOf(findings: Finding[]): Mark[] {
  return findings.flatMap(({ rule, standing, rate, name, conflicts = [] }, index) => {
    const anchor = anchorOf(index);
    const verdict = `${standing.label.toLowerCase()}${rate === null ? '' : `, ${percent(rate)}`}`;
    const own = rule ? [{ ...rule, anchor, tone: standing.tone, text: `${standing.symbol} ${name}: ${verdict}` }] : [];
    return [
      ...own,
      ...conflicts.map((place) => ({
        ...place,
        anchor,
        tone: 'bad' as const,
        text: `${symbols.bad} conflicts with ${name}`,
      })),
    ];
  });
}

function Source({
  file,
  rules,
  verdicts,
  first,
}: {
  file: InstructionFile & { cut: boolean };
  rules: NonNullable<View['instructions']>['rules'];
  verdicts: Mark[];
  first: boolean;
}): JSX.Element {
  const tones = new Map<number, Tone>();
  for (const { line, endLine, tone } of verdicts.toReversed())
    for (let at = line; at <= endLine; at++) tones.set(at, tone);
  const untested = rules.filter(({ isTested }) => !isTested).map(({ rule }) => rule);
  const bare = new Set(untested.flatMap(({ line, endLine }) => linesOf(line, endLine)));
  const untestedStarts = new Set(untested.map(({ line }) => line));
  const starting = groupBy(verdicts, ({ line }) => line);
  return (
    <details class="card" open={first || verdicts.length > 0}>
      <summary class="bar">
        <b class="id">{file.path}</b> <small>{`${count(rules.length, 'rule')}, ${untested.length} untested`}</small>
      </summary>
      <div class="source">
        {file.text
          .trimEnd()
          .split('\n')
          .map((text, index) => {
            const at = index + 1;
            const here = starting.get(at)?.slice(0, 8);
            return (
              <div class={tones.has(at) ? `ruled ${tones.get(at)}` : bare.has(at) ? 'untested' : undefined}>
                <i>{at}</i>
                <pre>{text}</pre>
                {here && (
                  <span class="verdicts">
                    {here.map(({ anchor, tone, text }) => (
                      <a class={tone} href={`#${anchor}`}>
                        {clip(text, 100)}
                      </a>
                    ))}
                  </span>
                )}
                {untestedStarts.has(at) && <small class="verdicts">untested</small>}
              </div>
            );
          })}
      </div>
      {file.cut && <p class="bar soft">The rest is in plan.json.</p>}
    </details>
  );
}

function linesOf(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
}
