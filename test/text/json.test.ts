import { expect, test } from 'vitest';
import { jsonText } from '../../src/text/json.js';

test('no command of a CI runner is left, and the document is the same', () => {
  const document = { answer: '##[error]a ###[group] ##vso[b] \\##[c]' };
  expect(jsonText(document)).not.toMatch(/##\w*\[/);
  expect(JSON.parse(jsonText(document))).toEqual(document);
});
