import { Document, isMap, parseDocument, type Scalar, visit, type YAMLMap, type YAMLSeq } from 'yaml';
import { formatPlace } from '../errors.js';
import type { Passage } from '../instructions/passages.js';
import { inertLine } from '../text/terminal.js';
import type { Entry } from './checks.js';

const LONGEST_FLOW = 110;

/** Writes one item of a check file, for a person to read and edit. */
export function entryText({ rule, note, fields }: Entry): string {
  const comment = [originOf(rule), ...(note ? [note] : [])].map(inertLine).join('. ');
  return `# ${comment}\n${itemText(fields)}`;
}

/** Returns a YAML list of this one item. */
export function itemText(fields: object): string {
  const document = new Document([fields], { aliasDuplicateObjects: false });
  visit(document.get(0) as YAMLMap, { Map: keepShortOnOneLine, Seq: keepShortOnOneLine, Scalar: quoteCurlyQuotes });
  return document.toString({ lineWidth: 0, singleQuote: true });
}

/** Cuts these checks out, each with the comment that names its rule's line. Every other character stays. */
export function withoutChecks(text: string, ids: readonly string[]): string {
  const { items } = parseDocument(text).contents as YAMLSeq;
  const doomed = items.filter(isMap).filter((item) => ids.includes(String(item.get('id'))));
  return doomed.reduceRight((rest, { range }) => {
    const before = rest.slice(0, rest.lastIndexOf('\n', range![0]) + 1).replace(/(?<=\n)# \S+:\d+\b.*\r?\n$/, '');
    return before + rest.slice(range![1]).replace(/^\r?\n/, '');
  }, text);
}

/** Under "Never:" a quote alone says the opposite of its rule. */
function originOf(rule: Passage): string {
  const frame = rule.block.parent ?? rule.block.headings.at(-1);
  const isInverted = rule.setting === 'forbidden' || rule.setting === 'ask-first';
  return formatPlace(rule) + (isInverted && frame ? `, under "${frame.source.slice(0, 60).replaceAll('*', '')}"` : '');
}

/** Bare curly quotes are refused when the file is read, since a word processor may have put them there. */
function quoteCurlyQuotes(_: unknown, node: Scalar): void {
  if (typeof node.value === 'string' && /^[“‘].*$/.test(node.value)) node.type = 'QUOTE_SINGLE';
}

function keepShortOnOneLine(_: unknown, node: YAMLMap | YAMLSeq, path: readonly unknown[]): void {
  const text = JSON.stringify(node);
  if (path.length > 0 && !text.includes('\\n') && text.length < LONGEST_FLOW) node.flow = true;
}
