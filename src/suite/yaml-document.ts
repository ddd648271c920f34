import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import type { Document, YAMLError } from 'yaml';
import { messageOf, UserError, type Place } from '../errors.js';
import { findHazard, QUOTE_IT, TOO_DEEP } from './yaml-hazards.js';

export type Path = readonly PropertyKey[];

export interface YamlDocument {
  value: unknown;
  /** Returns the place of the value. If it is absent, this is the place of its nearest parent. */
  placeOf(path: Path): Place;
  /** Returns a scalar as it was typed, before YAML made a number or a boolean of it. */
  typedAt(path: Path): string | undefined;
  /** Returns false if this path has been replaced before. */
  replaceOnce(path: Path, value: unknown): boolean;
}

const MAX_BYTES = 1024 * 1024;

export function parseYamlDocument(text: string, file: string): YamlDocument {
  checkSize(text.length, file);
  const lineCounter = new LineCounter();
  const placeAt = (offset: number): Place => ({ file, line: Math.max(1, lineCounter.linePos(offset).line) });
  // The library's own search for duplicate keys is quadratic; findHazard does it instead.
  const document = parseDocument(text, { lineCounter, merge: true, uniqueKeys: false, prettyErrors: false });
  const [error] = [...document.errors, ...document.warnings];
  const hazard = error ? explainSyntax(error, text) : findHazard(document, text);
  if (hazard) throw new UserError(hazard.problem, hazard.nextStep, placeAt(hazard.offset));

  const value = expand(document, file);
  const replaced = new Set<string>();
  let asTyped: unknown;
  return {
    value,
    placeOf: (path) => placeAt(offsetOf(document, path)),
    typedAt(path) {
      const typed = valueAt((asTyped ??= withScalarsAsTyped(document)), path);
      return typeof typed === 'string' ? typed : undefined;
    },
    replaceOnce(path, replacement) {
      const key = JSON.stringify(path);
      if (path.length === 0 || replaced.has(key)) return false;
      replaced.add(key);
      return Reflect.set(valueAt(value, path.slice(0, -1)) as object, path.at(-1)!, replacement);
    },
  };
}

export function checkSize(bytes: number, file: string): void {
  if (bytes > MAX_BYTES) throw new UserError('This file is over the limit of 1 MB.', 'Shorten or split it.', { file });
}

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], root);
}

const SYNTAX_ADVICE: Partial<Record<YAMLError['code'], [problem: string, nextStep: string]>> = {
  MULTIPLE_DOCS: ['A second YAML document starts here.', 'Remove the "---". Several cases go in one list.'],
  BAD_DQ_ESCAPE: ['In double quotes, a backslash starts a YAML escape.', 'Use single quotes.'],
  TAG_RESOLVE_FAILED: ['YAML reads a value that starts with "!" as a tag.', QUOTE_IT],
  RESOURCE_EXHAUSTION: TOO_DEEP,
};

/** These mistakes come with pasted lines. The parser may fail only a line later, with a misleading message. */
const PASTED: [RegExp, problem: string, nextStep: string][] = [
  [/^```/m, 'This is a Markdown code fence.', 'Remove it and its closing one.'],
  [/^ *\t/m, 'This line is indented with a tab.', 'Indent with spaces.'],
  [/^ *(?:-|(?:- )?\w+:)?[\u00a0\u3000]/m, 'This line has a no-break or wide space.', 'Replace it with a plain space.'],
];

function explainSyntax(error: YAMLError, text: string): { problem: string; nextStep: string; offset: number } {
  const [offset] = error.pos;
  const lineStart = text.lastIndexOf('\n', offset) + 1;
  const start = text.lastIndexOf('\n', lineStart - 2) + 1;
  const nearby = text.slice(start).split('\n', 3).join('\n');
  for (const [pattern, problem, nextStep] of PASTED) {
    const index = nearby.search(pattern);
    if (index !== -1) return { problem, nextStep, offset: start + index };
  }
  const [problem, nextStep] = SYNTAX_ADVICE[error.code] ?? [
    `This is not valid YAML: ${error.message}.`,
    'Check the indentation. If a value holds ": " or starts with a symbol, quote it.',
  ];
  return { problem, nextStep, offset };
}

function expand(document: Document, file: string): unknown {
  try {
    return document.toJS({ maxAliasCount: -1 });
  } catch (error) {
    throw new UserError(`This is not valid YAML: ${messageOf(error)}.`, 'Check what follows each "<<".', { file });
  }
}

function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    if (isAlias(node)) break;
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && String(item.key) === key) : undefined;
    node = isSeq(node) ? node.items[key as number] : pair?.value;
    const start = pair?.key ?? node;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
  }
  return offset;
}

function withScalarsAsTyped(document: Document): unknown {
  visit(document, {
    Scalar(key, node) {
      if (key !== 'key' && ['number', 'boolean'].includes(typeof node.value)) node.value = node.source;
    },
  });
  return document.toJS({ maxAliasCount: -1 });
}
