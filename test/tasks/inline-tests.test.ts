import { expect, it } from 'vitest';
import { splitInlineTests, withInlineTests } from '../../src/tasks/grading/inline-tests.js';

const TESTS = '#[cfg(test)]\n// Sums.\n#[allow(unused)]\nmod tests {\n  const TEXT: &str = r#"\n}\né😀"#;\n}';

it('splits the tests from the code around them', () => {
  const [before, after] = ['//! Größe 😀\nfn one() {}', '#[cfg(not(test))]\nfn two() {}\n// The end.'];
  expect(splitInlineTests(Buffer.from(`${before}\n${TESTS}\n${after}\n#[tokio::test]\nasync fn three() {}`))).toEqual({
    code: `${before}\n#[cfg(not(test))]\nfn two() {}`,
    tests: `${TESTS}\n// The end.\n#[tokio::test]\nasync fn three() {}`,
  });
});

it('leaves a module of macros before its uses', () => {
  expect(splitInlineTests(Buffer.from('#[cfg(test)]\n#[macro_use]\nmod helpers;\nmod sums;')).tests).toBe('');
});

it("replaces a file's tests, and leaves a file that has them already as it is", () => {
  const file = Buffer.from(`${TESTS}\nfn one() {}\n`);
  expect(withInlineTests(file, TESTS)).toBe(file);
  expect(String(withInlineTests(file, '#[test] fn mine() {}'))).toBe('fn one() {}\n\n#[test] fn mine() {}\n');
});
