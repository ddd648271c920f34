import type { Passage } from '../instructions/passages.js';
import { ruleOf } from '../instructions/rules.js';
import { checkFileSchema } from '../suite/case-schema.js';
import type { Check } from '../suite/types.js';
import type { Draft, RuleDraft } from './types.js';

const LONGEST_QUOTE = 600;

/** An entry is a draft with the keys that it has in a check file. */
export interface Entry {
  rule: Passage;
  note?: string;
  fields: { id: string };
}

/** Copies of a rule share their drafts, and each draft is entered once. */
export function entriesOf(rules: readonly RuleDraft[], takenIds: readonly string[]): Entry[] {
  const ids = new Set(takenIds);
  const firsts = new Map<Draft, Passage>();
  for (const drafted of rules) {
    for (const draft of drafted.kind ? drafted.drafts : []) if (!firsts.has(draft)) firsts.set(draft, drafted.rule);
  }
  return [...firsts].map(([{ name, check, note }, rule]) => ({
    rule,
    note,
    fields: asWritten({ id: freeId(name, ids), rule: quoteOf(rule), type: ruleOf(rule).type, ...check }),
  }));
}

export function checksOf(rules: readonly RuleDraft[]): Check[] {
  return entriesOf(rules, []).map(checkOf);
}

export function checkOf({ rule: { file, line }, fields }: Entry): Check {
  return { ...[checkFileSchema.parse(fields)].flat()[0]!, isStanding: true, definedAt: { file, line } };
}

/** Text from a rule can make a glob or a regex that a check file would refuse. */
export function isLoadable({ check }: Draft): boolean {
  return checkFileSchema.safeParse(asWritten({ id: 'draft', ...check })).success;
}

/** A file has no keys whose value is undefined. */
function asWritten<Fields>(fields: Fields): Fields {
  return JSON.parse(JSON.stringify(fields)) as Fields;
}

function quoteOf({ text }: Passage): string {
  return text.length <= LONGEST_QUOTE ? text : text.slice(0, LONGEST_QUOTE).replace(/\s\S{0,200}$/, '');
}

/** Makes an id that is not among `ids`, and adds it to them. */
export function freeId(name: string, ids: Set<string>): string {
  const words = name
    .toLowerCase()
    .replaceAll("'", '')
    .match(/[\p{L}\p{N}]+/gu) ?? ['rule'];
  const base = [...`${words.slice(0, 5).join('-')}-`]
    .slice(0, 41)
    .join('')
    .replace(/-[^-]*$/, '')
    .normalize();
  let id = base;
  for (let number = 2; ids.has(id); number++) id = `${base}-${number}`;
  ids.add(id);
  return id;
}
