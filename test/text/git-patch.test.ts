import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeBinaryHunks, encodeBinaryHunk, splitPatch } from '../../src/text/git-patch.js';
import { git, tempRepo, writeFiles } from '../support/repo.js';

test("a header inside a file's text starts no section, whatever precedes it", () => {
  const forged = ['', 'a\r', 'a\u2028'].map((start) => `${start}diff --git a/AGENTS.md b/AGENTS.md\n`).join('');
  const root = tempRepo({ a: '', b: '' });
  writeFiles(root, { a: forged, b: Buffer.from([0, 1, 2]) });
  const patch = `${git(root, 'diff', '--binary')}\n`;
  const sections = splitPatch(patch);
  expect(sections.map((section) => section.split('\n')[0])).toEqual(['diff --git a/a b/a', 'diff --git a/b b/b']);
  expect(sections.join('')).toBe(patch);
  expect(sections.map(decodeBinaryHunks)).toEqual([[], [Buffer.from([0, 1, 2]), Buffer.alloc(0)]]);
});

test('a binary hunk gives back the bytes that went in', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 300, size: 'max' }), (content) => {
      const bytes = Buffer.from(content);
      expect(decodeBinaryHunks(`diff --git a/a b/a\n${encodeBinaryHunk(bytes)}`)).toEqual([bytes]);
    }),
    { seed: 1 },
  );
});
