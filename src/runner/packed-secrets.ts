import { inflateSync } from 'node:zlib';
import type { Agent } from '../agents/types.js';

const BASE_85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';

/** Git packs a binary file's bytes, where no redaction finds them. Such a file stays listed, but leaves the diff. */
export function withoutPackedSecrets(patch: string, agent: Agent): string {
  const holdsSecret = (section: string): boolean =>
    section
      .split(/^(?:literal|delta) \d+\n/m)
      .slice(1)
      .map((hunk) => inflateSync(decode(hunk)).toString())
      .some((text) => agent.redact(text) !== text);
  return patch
    .split(/(?<=\n)(?=diff --git )/)
    .filter((section) => !section.includes('\nGIT binary patch\n') || !holdsSecret(section))
    .join('');
}

/** Each line is a letter for its length, then five digits for every four bytes. Padding follows the end of the data. */
function decode(hunk: string): Buffer {
  const digits = hunk.replace(/^.|\n/gm, '');
  const bytes = Buffer.alloc((digits.length / 5) * 4);
  for (let word = 0; word * 5 < digits.length; word++) {
    let value = 0;
    for (let at = word * 5; at < word * 5 + 5; at++) value = value * 85 + BASE_85.indexOf(digits[at]!);
    bytes.writeUInt32BE(value, word * 4);
  }
  return bytes;
}
