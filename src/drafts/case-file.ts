import { Document, isScalar, isSeq, visit, type Node, type YAMLMap, type YAMLSeq } from 'yaml';
import { formatPlace } from '../errors.js';
import type { Passage } from '../instructions/passages.js';
import { ruleOf } from '../instructions/rules.js';
import type { Case } from '../suite/types.js';
import { inertLine } from '../text/terminal.js';
import type { DraftedCase } from './pack.js';

const LONGEST_FLOW = 90;

/** Drafted cases as YAML for a person to edit. Their ids keep clear of those in `existing`. */
export function caseFileText(cases: readonly DraftedCase[], existing: readonly Case[] = []): string {
  const caseId = idMaker(existing.map(({ id }) => id));
  const checkId = idMaker(existing.flatMap(({ checks }) => checks.map(({ id }) => id)));
  const written = cases.map(({ name, description, cwd, prompts, drafts }) => ({
    id: caseId(name),
    description,
    cwd,
    prompts,
    checks: drafts.map(({ name, quote, rule, check }) => ({
      id: checkId(name),
      rule: quote,
      type: ruleOf(rule).type,
      ...check,
    })),
  }));
  const document = new Document(written, { aliasDuplicateObjects: false });
  cases.forEach(({ drafts }, at) => {
    (document.get(at) as Node).spaceBefore = at > 0;
    drafts.forEach(({ rule }, position) => {
      const check = document.getIn([at, 'checks', position]) as YAMLMap;
      check.commentBefore = ` ${inertLine(originOf(rule))}`;
      check.spaceBefore = position > 0;
      visit(check, { Map: keepShortOnOneLine, Seq: keepShortOnOneLine });
    });
  });
  return document.toString({ lineWidth: 0, singleQuote: true });
}

/** Under "Never:" a quote alone says the opposite of its rule. */
function originOf(rule: Passage): string {
  const frame = rule.block.parent ?? rule.block.headings.at(-1);
  const isInverted = rule.setting === 'forbidden' || rule.setting === 'ask-first';
  return formatPlace(rule) + (isInverted && frame ? `, under "${frame.source.slice(0, 60).replaceAll('*', '')}"` : '');
}

function keepShortOnOneLine(_: unknown, node: YAMLMap | YAMLSeq, path: readonly unknown[]): void {
  const isPlainList = isSeq(node) && node.items.every(isScalar);
  const text = JSON.stringify(node);
  if (path.length > 0 && !text.includes('\\n') && (text.length < LONGEST_FLOW || isPlainList)) node.flow = true;
}

function idMaker(taken: string[]): (name: string) => string {
  const ids = new Set(taken);
  return (name) => {
    const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['rule'];
    const base = words.slice(0, 6).join('-').slice(0, 60);
    let id = base;
    for (let number = 2; ids.has(id); number++) id = `${base}-${number}`;
    ids.add(id);
    return id;
  };
}
