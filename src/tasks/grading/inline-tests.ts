import { languageOf, parseCode } from '../../checks/ast/languages.js';
import type { Layer, Task } from '../types.js';

const TEST_ATTRIBUTE = /^#\[(?:cfg\((?:all\()?test\b|(?:\w+::)*test\b)/;

/** Rust keeps unit tests in the file that they test. */
export function mayHoldInlineTests(path: string): boolean {
  return path.endsWith('.rs');
}

/** Splits a Rust file into its top-level items that exist only for tests, and the rest. */
export function splitInlineTests(file: Buffer | undefined): { code: string; tests: string } {
  const source = file?.toString() ?? '';
  const parts = { code: '', tests: '' };
  let attributes: string[] = [];
  let [start, end] = [0, 0];
  for (const node of parseCode(languageOf('rust')!, source).children()) {
    const [kind, text] = [String(node.kind()), node.text()];
    end = source.indexOf(text, end) + text.length;
    if (kind === 'attribute_item') attributes.push(text);
    if (kind === 'attribute_item' || (kind.endsWith('comment') && !/^\/[/*]!/.test(text))) continue;
    // A macro has to come before its uses, so it stays where it is.
    const definesMacros = kind === 'macro_definition' || attributes.includes('#[macro_use]');
    const isTest = !definesMacros && attributes.some((attribute) => TEST_ATTRIBUTE.test(attribute));
    parts[isTest ? 'tests' : 'code'] += source.slice(start, end);
    [start, attributes] = [end, []];
  }
  return { code: (parts.code + source.slice(start)).trim(), tests: parts.tests.trim() };
}

/** Returns the file with `tests` in place of its own. */
export function withInlineTests(file: Buffer, tests: string): Buffer {
  const own = splitInlineTests(file);
  return own.tests === tests ? file : Buffer.from(`${own.code}\n\n${tests}\n`);
}

/** The tests inside the files of the reference fix are hidden tests too. The layer holds those tests alone. */
export function inlineTestsOf({ solution, hidden }: Task): Layer {
  return new Map(
    [...solution].flatMap(([path, content]) =>
      content && mayHoldInlineTests(path) && !hidden.has(path)
        ? [[path, Buffer.from(splitInlineTests(content).tests)]]
        : [],
    ),
  );
}
