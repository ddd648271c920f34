import { deflateSync, inflateSync } from 'node:zlib';

const BASE_85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';
const BYTES_PER_LINE = 52;

/**
 * Splits a git patch into the text of each file. The `diff` package cannot, because it drops binary contents. Only a
 * line feed starts a line here: a file's own text may hold a carriage return that is followed by "diff --git".
 */
export function splitPatch(patch: string): string[] {
  return patch === '' ? [] : patch.split(/(?<=\n)(?=diff --git )/);
}

/** Writes bytes as git does in a binary patch: deflated, in base 85, with a letter for the length before each line. */
export function encodeBinaryHunk(content: Buffer): string {
  const bytes = deflateSync(content);
  let hunk = `GIT binary patch\nliteral ${content.length}\n`;
  for (let start = 0; start < bytes.length; start += BYTES_PER_LINE) {
    const piece = bytes.subarray(start, start + BYTES_PER_LINE);
    const padded = Buffer.concat([piece], Math.ceil(piece.length / 4) * 4);
    hunk += BASE_85[9 + piece.length];
    for (let at = 0; at < padded.length; at += 4) {
      for (let power = 4; power >= 0; power--) hunk += BASE_85[Math.floor(padded.readUInt32BE(at) / 85 ** power) % 85];
    }
    hunk += '\n';
  }
  return `${hunk}\n`;
}

/** Returns the bytes of each binary hunk in one file's patch. */
export function decodeBinaryHunks(section: string): Buffer[] {
  if (!section.includes('\nGIT binary patch\n')) return [];
  const [, ...hunks] = section.split(/^(?:literal|delta) \d+\n/m);
  return hunks.map((hunk) => {
    const digits = hunk.replace(/^.|\n/gm, '');
    const bytes = Buffer.alloc((digits.length / 5) * 4);
    for (let word = 0; word * 5 < digits.length; word++) {
      let value = 0;
      for (let at = word * 5; at < word * 5 + 5; at++) value = value * 85 + BASE_85.indexOf(digits[at]!);
      bytes.writeUInt32BE(value, word * 4);
    }
    return inflateSync(bytes);
  });
}
