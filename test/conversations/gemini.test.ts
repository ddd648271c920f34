import { expect, test } from 'vitest';
import { geminiFormat } from '../../src/conversations/formats/gemini.js';
import { readConversation } from '../../src/conversations/reader.js';

const tokens = { input: 9, cached: 0, output: 1, thoughts: 0 };
const user = (text) => ({ type: 'user', content: [{ text }] });
const model = (content) => ({ type: 'gemini', content, tokens });
const copy = (text) => ({ type: 'gemini', content: [{ text }] });
const RECEIPT = 'Got it. Thanks for the additional context!';

function eventsOf(...records) {
  const lines = records.map((record, index) =>
    JSON.stringify(record.type ? { id: `m${index}`, timestamp: new Date(index * 1000), ...record } : record),
  );
  return readConversation(geminiFormat, lines.join('\n'))
    .events.filter(({ type }) => type !== 'request')
    .map(({ type, text }) => [type, text].join(' ').trim());
}

test('a summary is a compaction, and neither it nor the copies of kept messages are new turns', () => {
  const before = [user('One.'), model('Done.'), user('Two.'), model('Done too.')];
  const compaction = [user('Summary.'), copy(RECEIPT), user('Two.'), copy('Done too.'), { $patch: { removeIds: [] } }];
  expect(eventsOf(...before, ...compaction, user('Three.'))).toEqual([
    ...['prompt One.', 'reply Done.', 'prompt Two.', 'reply Done too.'],
    ...['compaction', 'context Summary.', 'prompt Three.'],
  ]);
});

test('a model that says the same words has not compacted', () => {
  expect(eventsOf(user('One.'), model(RECEIPT))).toEqual(['prompt One.', `reply ${RECEIPT}`]);
});
