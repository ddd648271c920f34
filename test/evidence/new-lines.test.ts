import { createTwoFilesPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newLinesOf, withoutRepeats, withRepeats } from '../../src/evidence/new-lines.js';

const PARSE = ['function parse(input: any) {', '  const text = String(input);', '', '  return text;', '}'];
const PRINT = ['function print(value) {', '  console.log(value);', '  console.log(1);', '  flush();', '  end();', '}'];
const indented = (lines) => lines.map((line) => line && `\t${line}`);

/** Each file is its lines before and after. Gives the new lines of each, as "number text". */
function newLines(...files) {
  const text = (lines) => lines.map((line) => `${line}\n`).join('');
  const sections = files.map(([before, after]) => createTwoFilesPatch('a', 'b', text(before), text(after)));
  return newLinesOf(sections).map((runs) =>
    runs.flatMap(({ line, text }) => text.split('\n').map((one, index) => `${line + index} ${one.trim()}`)),
  );
}

test('a reindented line is not new, however short', () => {
  expect(newLines([PARSE, ['if (a) {', ...indented(PARSE), '} // a']])).toEqual([['1 if (a) {', '7 } // a']]);
  expect(newLines([['x: any'], ['  x: any']])).toEqual([[]]);
});

test('what a hunk replaced is stored once, without the lines that it only reindented', () => {
  const [runs] = newLinesOf(['@@ +1 @@\n-a\n-b\n-c\n+A\n+ b\n+C\n@@ +9 @@\n+d\n']);
  expect(withoutRepeats(runs).map(({ replaced }) => replaced)).toEqual(['a\nc', undefined, '']);
  expect(withRepeats(withoutRepeats(runs))).toEqual(runs);
});

test('a function that was moved is not new, within a file or between files', () => {
  const swapped = [
    [...PARSE, ...PRINT],
    [...PRINT, ...PARSE],
  ];
  expect(newLines(swapped)).toEqual([[]]);
  expect(newLines([[], ['// Parsing', ...indented(PARSE)]], [[...PARSE, ...PRINT], PRINT])).toEqual([
    ['1 // Parsing'],
    [],
  ]);
});

test('what was changed in a moved function is new', () => {
  expect(newLines([PRINT, []], [[], PRINT.with(2, '  log(1 as any);')])[1]).toContain('3 log(1 as any);');
  expect(newLines([['a();'], ['a(); ']])).toEqual([['1 a();']]);
});

test('a copy is new', () => {
  expect(newLines([PARSE, PARSE], [[], PARSE])[1]).toHaveLength(5);
  expect(newLines([PARSE, []], [[], PARSE], [[], PARSE]).map((lines) => lines.length)).toEqual([0, 0, 5]);
});

test('a short line counts as moved only if nothing else was removed with it', () => {
  const added = [['a();'], ['a();', 'debugger;']];
  expect(newLines([['debugger;', 'b();'], ['b();']], added)[1]).toEqual([]);
  expect(newLines([['debugger;', 'b();'], []], added)[1]).toEqual(['2 debugger;']);
});

test('each line is reported at its number, and at least as often as it became more frequent', () => {
  const lines = fc.array(fc.constantFrom(...PARSE, ...indented(PARSE), '+x', '-- a', '@@ -1 +1 @@', '\\'), {
    maxLength: 12,
  });
  const property = fc.property(fc.array(fc.tuple(lines, lines), { maxLength: 3 }), (files) => {
    const found = newLines(...files);
    for (const [index, [, after]] of files.entries()) {
      for (const line of found[index]) expect(line).toBe(`${parseInt(line)} ${after[parseInt(line) - 1].trim()}`);
    }
    const count = (all, text) => all.filter((line) => line.trim() === text).length;
    const [before, after] = [0, 1].map((side) => files.flatMap((file) => file[side]));
    const reported = found.flat().map((line) => line.replace(/^\d+/, ''));
    for (const text of after.map((line) => line.trim()).filter(Boolean)) {
      expect(count(reported, text)).toBeGreaterThanOrEqual(count(after, text) - count(before, text));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
