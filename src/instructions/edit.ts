import { encodingOf } from '../text/decode.js';
import { bytesOf, fileFromBytes } from './file.js';
import { passagesOf } from './passages.js';
import type { InstructionFile, RuleLocation } from './types.js';

export function withoutRules(files: readonly InstructionFile[], rules: readonly RuleLocation[]): InstructionFile[] {
  return files.map((file) => edited(file, rules, ''));
}

/** Replaces a rule's text and keeps its list marker. Further lines of `text` are indented to match. */
export function withRuleReplaced(
  files: readonly InstructionFile[],
  rule: RuleLocation,
  text: string,
): InstructionFile[] {
  return files.map((file) => edited(file, [rule], text.trim()));
}

/**
 * Lists the passages under each heading. Prose is included, since a plain statement can conflict with a rule too.
 * Headings, lead-ins and imports are left out, because they must never be removed: without its "Never:", a list says
 * the opposite.
 */
export function sectionsOf(files: readonly InstructionFile[]): RuleLocation[][] {
  const sections = new Map<unknown, RuleLocation[]>();
  for (const source of files) {
    for (const { role, block, file, line, endLine, text } of passagesOf(source)) {
      if (role === 'frame' || (role === 'prose' && /(?:^|\s)@\S+\.md\b/.test(text))) continue;
      const heading = block.headings.at(-1) ?? source;
      if (!sections.has(heading)) sections.set(heading, []);
      sections.get(heading)!.push({ file, line, endLine, text });
    }
  }
  return [...sections.values()];
}

const MARKS = /^\uFEFF?[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?/;

function edited(file: InstructionFile, rules: readonly RuleLocation[], replacement: string): InstructionFile {
  const own = rules.filter((rule) => rule.file === file.path);
  if (own.length === 0) return file;
  const { raw, decode, encode } = codecOf(bytesOf(file));
  // Lines that no rule touches are never decoded, so they keep every byte.
  const lines: string[] = raw.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
  for (const group of sharingLines(own)) {
    const first = group[0]!.line - 1;
    const last = Math.max(...group.map(({ endLine }) => endLine));
    const source = decode(lines.slice(first, last).join(''));
    lines.fill('', first, last)[first] = encode.text(rewritten(source, group, replacement));
  }
  const { base64, text } = fileFromBytes(file.path, encode.file(lines.join('')));
  return { ...file, text, base64 };
}

/** Rules of one paragraph may share a line. */
function sharingLines(rules: RuleLocation[]): RuleLocation[][] {
  const groups: RuleLocation[][] = [];
  let reach = 0;
  for (const rule of rules.toSorted((a, b) => a.line - b.line)) {
    if (rule.line > reach) groups.push([]);
    groups.at(-1)!.push(rule);
    reach = Math.max(reach, rule.endLine);
  }
  return groups;
}

function rewritten(source: string, rules: RuleLocation[], replacement: string): string {
  const marks = MARKS.exec(source)![0];
  const lineEnd = /\r\n?|\n/.exec(source)?.[0] ?? '\n';
  const indent = marks.replace('\uFEFF', '').replace(/[^\t>]/g, ' ');
  const unmarked = /[-*+.)]/.test(marks) ? replacement.replace(/^[-*+] +/, '') : replacement;
  const text = unmarked.split(/\r?\n/).join(lineEnd + indent);
  let result = source;
  for (const rule of rules) {
    const [start, end] = spanOf(result, rule.text) ?? [marks.length, result.trimEnd().length];
    const after = result.slice(end);
    result = result.slice(0, start) + text + (text === '' ? after.replace(/^[ \t]+/, '') : after);
  }
  const isEmptied = !/[\p{L}\p{N}]|<!--|-->/u.test(result.slice(marks.length));
  return isEmptied && text === '' ? (source.startsWith('\uFEFF') ? '\uFEFF' : '') : result;
}

/** Finds a rule's text in its source lines, ignoring line wraps and blockquote markers. */
function spanOf(source: string, text: string): [number, number] | undefined {
  const visible = [...source.matchAll(/[^\s>]/g)];
  const wanted = text.replace(/[\s>]/g, '');
  const at = visible
    .map(([character]) => character)
    .join('')
    .indexOf(wanted);
  if (at < 0 || wanted === '') return undefined;
  return [visible[at]!.index, visible[at + wanted.length - 1]!.index + 1 + (text.endsWith('>') ? 1 : 0)];
}

interface Codec {
  /** The file as a string that turns back into the same bytes. */
  raw: string;
  decode(raw: string): string;
  encode: { text(text: string): string; file(raw: string): Buffer };
}

function codecOf(bytes: Buffer): Codec {
  const encoding = encodingOf(bytes);
  if (encoding === 'utf-8') {
    return {
      raw: bytes.toString('latin1'),
      decode: (raw) => Buffer.from(raw, 'latin1').toString(),
      encode: { text: (text) => Buffer.from(text).toString('latin1'), file: (raw) => Buffer.from(raw, 'latin1') },
    };
  }
  const ordered = (units: Buffer): Buffer => (encoding === 'utf-16be' ? Buffer.from(units).swap16() : units);
  return {
    raw: ordered(bytes).toString('utf16le'),
    decode: (raw) => raw,
    encode: { text: (text) => text, file: (raw) => ordered(Buffer.from(raw, 'utf16le')) },
  };
}
