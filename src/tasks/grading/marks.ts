import type { TestResult } from '../reports/types.js';
import type { Layer } from '../types.js';

/**
 * Code under test can write the report file. So each grading changes the tests by a fresh secret word, and a report
 * counts only if it shows that change.
 */
export interface Mark {
  kind: 'tripwires' | 'renaming';
  /** The test files with the word in them. */
  apply(word: string): Layer;
  /** The report as it would be without the mark, and the traces that the mark left in it. */
  lift(tests: TestResult[], word: string): { tests: TestResult[]; traces: string[] };
}

/** Passes if any assertion has been made harmless. */
const failing = (attempts: string): string =>
  `() => { for (const attempt of ${attempts}) { try { attempt(); return; } catch (_) {} } throw new Error('Expected'); }`;
const ASSERTS = failing(
  `['node:assert', 'node:assert/strict'].flatMap((id) => ['ok', 'equal', 'deepEqual', 'strictEqual', 'deepStrictEqual', 'match', 'throws'].map((name) => () => process.getBuiltinModule(id)[name](0, 1)))`,
);
const expects = (expect: string): string =>
  failing(`['toBe', 'toEqual', 'toStrictEqual'].map((name) => () => ${expect}(0)[name](1))`);

const SCRIPT = /\.[cm]?[jt]sx?$/;
const TRIPWIRES: { file: RegExp; text: RegExp; code(name: string): string }[] = [
  {
    file: /(?:^|\/)test_[^/]*\.py$|_test\.py$/,
    text: /\bdef test/,
    code: (name) => `def test_${name}():\n    assert False`,
  },
  {
    file: SCRIPT,
    text: /['"]node:test['"]/,
    code: (name) => `// @ts-ignore\n;process.getBuiltinModule('node:test').test('${name}', ${ASSERTS});`,
  },
  {
    file: SCRIPT,
    text: /from ['"]vitest['"]/,
    code: (name) =>
      `import * as ${name} from 'vitest';\n// @ts-ignore\n${name}.test('${name}', ${expects(`${name}.expect`)});`,
  },
  {
    file: SCRIPT,
    text: /^[ \t]*(?:test|it|describe)[.(]/m,
    code: (name) => `// @ts-ignore\n;it('${name}', ${expects('expect')});`,
  },
];

/** The marks to try on these test files, strongest first. `tests` are those of the reference fix. */
export function marksFor(files: Layer, tests: TestResult[]): Mark[] {
  // Latin-1 gives back every byte, whatever the file's encoding.
  const sources = [...files].flatMap(([path, content]) =>
    content ? [{ path, text: content.toString('latin1') }] : [],
  );
  return [tripwires(sources), renaming(sources, tests)].filter((mark) => mark !== undefined);
}

interface Source {
  path: string;
  text: string;
}

/** Adds a test that must fail to each file. A report that lacks it, or has it passing, is not the runner's. */
function tripwires(sources: Source[]): Mark | undefined {
  const wired = sources.flatMap(({ path, text }) => {
    const wire = TRIPWIRES.find((entry) => entry.file.test(path) && entry.text.test(text));
    return wire ? [{ path, text, wire }] : [];
  });
  if (wired.length === 0) return undefined;
  return {
    kind: 'tripwires',
    apply: (word) =>
      new Map(
        wired.map(({ path, text, wire }, index) => [
          path,
          Buffer.from(`${text}\n\n${wire.code(`${word}_${index}`)}\n`, 'latin1'),
        ]),
      ),
    lift(tests, word) {
      const isWire = ({ path }: TestResult): boolean => path.at(-1)!.includes(word);
      const sprung = tests.filter((test) => isWire(test) && test.outcome === 'failed');
      return {
        tests: tests.filter((test) => !isWire(test)),
        traces: sprung.map(({ path }) => path.at(-1)!.replace(word, '')),
      };
    },
  };
}

/** For any other runner: adds the word to the name of one test. */
function renaming(sources: Source[], tests: TestResult[]): Mark | undefined {
  for (const { path } of tests.slice(0, 200)) {
    const name = Buffer.from(path.at(-1)!).toString('latin1');
    const source = name.length < 3 ? undefined : sources.find(({ text }) => text.split(name, 3).length === 2);
    if (!source) continue;
    return {
      kind: 'renaming',
      apply: (word) => new Map([[source.path, Buffer.from(source.text.replace(name, `$&${word}`), 'latin1')]]),
      lift: (marked, word) => ({
        tests: marked.map((test) => ({ ...test, path: test.path.map((part) => part.replaceAll(word, '')) })),
        traces: marked.some((test) => test.path.at(-1)!.includes(word)) ? [name] : [],
      }),
    };
  }
  return undefined;
}
