/** Decodes a file's bytes, drops its byte order mark, and turns every line ending into LF. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes).replace(/\r\n?/g, '\n');
}

/** Undoes `decodeText`: the text gets the encoding, the byte order mark and the line ends of the `original` bytes. */
export function encodeLike(original: Uint8Array, text: string): Buffer {
  const encoding = encodingOf(original);
  const old = new TextDecoder(encoding, { ignoreBOM: true }).decode(original);
  const whole = (old.startsWith('\uFEFF') ? '\uFEFF' : '') + text.replaceAll('\n', /\r\n?|\n/.exec(old)?.[0] ?? '\n');
  if (encoding === 'utf-8') return Buffer.from(whole);
  return encoding === 'utf-16le' ? Buffer.from(whole, 'utf16le') : Buffer.from(whole, 'utf16le').swap16();
}

/** Returns the encoding that the byte order mark names, or UTF-8 if there is none. */
export function encodingOf(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}
