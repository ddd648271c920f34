import { PassThrough } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { strong, table, text, verbatim } from '../../src/ui/layout/blocks.js';
import { renderBlocks } from '../../src/ui/layout/render.js';
import { print } from '../../src/ui/print.js';

const pieces = [
  'word',
  'a-very-long-identifier',
  ' ',
  '\n',
  '\t',
  '\r',
  '漢字',
  '👍',
  'é',
  '\0',
  '\u001B[31m',
  '\u001B]0;t\u0007',
  '\u009B2J',
  '\u202E',
];
const anyText = fc.array(fc.constantFrom(...pieces), { maxLength: 20 }).map((parts) => parts.join(''));

test('no line is wider than the canvas, and no text can control the terminal', () => {
  const canvas = fc.record({ width: fc.integer({ min: 24, max: 100 }), colour: fc.boolean(), clip: fc.boolean() });
  fc.assert(
    fc.property(anyText, anyText, canvas, (one, other, canvas) => {
      const blocks = [text([one, strong(other)], '  '), table([[one, strong(other), one], text(other), [other]], '  ')];
      for (const line of renderBlocks(blocks, canvas)) {
        expect(stringWidth(line)).toBeLessThanOrEqual(canvas.width);
        const withoutOurStyles = canvas.colour ? line.replaceAll('\u001B[1m', '').replaceAll('\u001B[22m', '') : line;
        expect(withoutOurStyles).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('columns line up under wide characters, with or without colour', () => {
  const blocks = [
    table([
      ['漢字漢字', 'a'],
      [strong('id'), 'b'],
    ]),
  ];
  const expected = ['漢字漢字  a', 'id        b'];
  expect(renderBlocks(blocks, { width: 80, colour: false })).toEqual(expected);
  expect(renderBlocks(blocks, { width: 80, colour: true }).map(stripVTControlCharacters)).toEqual(expected);
});

test('a cut never leaves a wide character over the edge', () => {
  expect(renderBlocks([text('漢字漢字')], { width: 6, colour: false, clip: true })).toEqual(['漢字…']);
});

test('a narrow table breaks between words before it breaks one', () => {
  const blocks = [table([['restore-health-and-user', 'one two three four']])];
  expect(renderBlocks(blocks, { width: 35, colour: false }).map((line) => line.trim())).toEqual([
    'restore-health-and-user  one two',
    'three four',
  ]);
});

test('text hangs under its lead, and a command is never broken', () => {
  const blocks = [text('one two three', 'Note: '), verbatim('agents-bench compliance --resume')];
  expect(renderBlocks(blocks, { width: 14, colour: false })).toEqual([
    'Note: one two',
    '      three',
    'agents-bench compliance --resume',
  ]);
});

test.each([
  ['  ::error::x', '  \\::error::x'],
  ['a ##[error]b ##vso[task.x]', 'a ##\\[error]b ##vso\\[task.x]'],
  ['std::vector ## [a]', 'std::vector ## [a]'],
])('%j is no command to a CI runner', (line, safe) => {
  const stream = new PassThrough();
  print([verbatim(line)], stream);
  expect(String(stream.read())).toBe(`${safe}\n`);
});
