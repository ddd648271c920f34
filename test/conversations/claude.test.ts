import { expect, test } from 'vitest';
import { claudeFormat } from '../../src/conversations/formats/claude.js';
import { readConversation } from '../../src/conversations/reader.js';
import { jsonLines, recordsOf } from '../audit/records.js';

const builtIn = (name, args = '') =>
  `<command-name>/${name}</command-name>\n  <command-message>${name}</command-message>\n  <command-args>${args}</command-args>`;

test('a built-in command is a message of the user only if it carries a request', () => {
  const records = recordsOf('s1', '/repo', [builtIn('clear'), builtIn('plan', 'Add a cart.'), 'Go on.']);
  const { events } = readConversation(claudeFormat, jsonLines(records));
  expect(events.filter(({ type }) => type === 'prompt').map(({ text }) => text)).toEqual([
    '/plan Add a cart.',
    'Go on.',
  ]);
});
