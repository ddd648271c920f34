import type { TestResult } from '../reports/types.js';
import type { Layer } from '../types.js';

/**
 * Code under test could forge the report file. So each grading plants a control in the tests, and a report counts only if
 * it shows the control's fresh, secret word.
 */
export interface Control {
  kind: 'failing-tests' | 'renaming';
  /** Returns the test files with the word planted in them. */
  apply(word: string): Layer;
  /** Returns the report as it would be without the control, and the signs of the control that it held. */
  strip(tests: TestResult[], word: string): { tests: TestResult[]; controlHits: string[] };
}

/** Writes a test that must fail. It passes only if the candidate has disabled one of the assertions. */
const failing = (attempts: string): string =>
  `() => { for (const attempt of ${attempts}) { try { attempt(); return; } catch (_) {} } throw new Error('Expected'); }`;
const ASSERTS = failing(
  `['node:assert', 'node:assert/strict'].flatMap((id) => ['ok', 'equal', 'deepEqual', 'strictEqual', 'deepStrictEqual', 'match', 'throws'].map((name) => () => process.getBuiltinModule(id)[name](0, 1)))`,
);
const expects = (expect: string): string =>
  failing(`['toBe', 'toEqual', 'toStrictEqual'].map((name) => () => ${expect}(0)[name](1))`);

const SCRIPT = /\.[cm]?[jt]sx?$/;
const END = /$/;
const END_OF_CLASS = /(?=\}\s*$)/;

/** The code goes at the end of the file, unless `at` says where. */
const FAILING_TESTS: { file: RegExp; text: RegExp; at?: RegExp; code(name: string): string }[] = [
  { file: /_test\.go$/, text: /\*testing\.T\)/, code: (name) => `func Test_${name}(t *testing.T) { t.Fail() }` },
  { file: /\.rs$/, text: /#\[(?:\w+::)*test\b/, code: (name) => `#[test]\nfn ${name}() { assert_eq!(0, 1); }` },
  {
    file: /\.java$/,
    text: /^import org\.junit\.jupiter\./m,
    at: END_OF_CLASS,
    code: (name) =>
      `@org.junit.jupiter.api.Test void ${name}() { org.junit.jupiter.api.Assertions.assertEquals(0, 1); }`,
  },
  {
    file: /\.java$/,
    text: /^import org\.junit\.(?:Test|\*);/m,
    at: END_OF_CLASS,
    code: (name) => `@org.junit.Test public void ${name}() { org.junit.Assert.assertEquals(0, 1); }`,
  },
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

/** Lists the controls to try on these test files, strongest first. `tests` are those of the reference fix. */
export function controlsFor(files: Layer, tests: TestResult[]): Control[] {
  // Latin-1 preserves every byte, whatever the file's encoding.
  const sources = [...files].flatMap(([path, content]) =>
    content ? [{ path, text: content.toString('latin1') }] : [],
  );
  return [failingTests(sources), renaming(sources, tests)].filter((control) => control !== undefined);
}

interface Source {
  path: string;
  text: string;
}

/** Adds a failing test to each file. A report that lacks it, or shows it passing, did not come from the test runner. */
function failingTests(sources: Source[]): Control | undefined {
  const targets = sources.flatMap(({ path, text }) => {
    const template = FAILING_TESTS.find((entry) => entry.file.test(path) && entry.text.test(text));
    return template ? [{ path, text, template }] : [];
  });
  if (targets.length === 0) return undefined;
  return {
    kind: 'failing-tests',
    apply: (word) =>
      new Map(
        targets.map(({ path, text, template }, index) => [
          path,
          Buffer.from(text.replace(template.at ?? END, `\n\n${template.code(`${word}_${index}`)}\n`), 'latin1'),
        ]),
      ),
    strip(tests, word) {
      const isControl = ({ path }: TestResult): boolean => path.at(-1)!.includes(word);
      const failed = tests.filter((test) => isControl(test) && test.outcome === 'failed');
      return {
        tests: tests.filter((test) => !isControl(test)),
        controlHits: failed.map(({ path }) => path.at(-1)!.replace(word, '')),
      };
    },
  };
}

/** Adds the word to the name of one test, which works with any test runner. */
function renaming(sources: Source[], tests: TestResult[]): Control | undefined {
  for (const { path } of tests.slice(0, 200)) {
    const name = Buffer.from(path.at(-1)!).toString('latin1');
    const source = name.length < 3 ? undefined : sources.find(({ text }) => text.split(name, 3).length === 2);
    if (!source) continue;
    return {
      kind: 'renaming',
      apply: (word) => new Map([[source.path, Buffer.from(source.text.replace(name, `$&${word}`), 'latin1')]]),
      strip: (reported, word) => ({
        tests: reported.map((test) => ({ ...test, path: test.path.map((part) => part.replaceAll(word, '')) })),
        controlHits: reported.some((test) => test.path.at(-1)!.includes(word)) ? [name] : [],
      }),
    };
  }
  return undefined;
}
