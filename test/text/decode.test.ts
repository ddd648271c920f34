import { expect, test } from 'vitest';
import { decodeText } from '../../src/text/decode.js';

const text = 'Déjà 日本語\nnext\n';
const utf16 = Buffer.from(`\uFEFF${text}`, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(text)],
  ['a byte order mark', Buffer.from(`\uFEFF${text}`)],
  ['CRLF', Buffer.from(text.replaceAll('\n', '\r\n'))],
  ['CR', Buffer.from(text.replaceAll('\n', '\r'))],
  ['UTF-16 LE', utf16],
  ['UTF-16 BE', Buffer.from(utf16).swap16()],
])('reads %s', (_, bytes) => {
  expect(decodeText(bytes)).toBe(text);
});
