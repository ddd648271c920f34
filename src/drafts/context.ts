import type { Block } from '../instructions/markdown.js';
import type { Passage } from '../instructions/passages.js';
import { sentencesOf, spelledOut } from '../instructions/sentences.js';
import type { Facts } from './facts.js';
import type { RuleScope } from './scope.js';

/** A context is a rule, with all that is needed to read it. */
export interface Context {
  rule: Passage;
  scope: RuleScope;
  facts: Facts;
  /** This is the text of the lead-ins and headings above it, nearest first. */
  frames: string[];
  /** Sentences elsewhere that make an exception to it. */
  exceptions: string[];
}

const STARTS_EXCEPTION =
  /^\W*(?:(?:the )?(?:only |one )?exceptions?(?=\W*[:—(]| (?:is|are|to|for) )|except|however|unless|but)\b/i;
const frameTexts = new WeakMap<Block, string>();

export function contextOf(rule: Passage, next: Passage | undefined, scope: RuleScope, facts: Facts): Context {
  const parents: Block[] = [];
  for (let above = rule.block.parent; above; above = above.parent) parents.push(above);
  const headings = rule.block.headings.filter(({ isTitle }) => !isTitle).reverse();
  const spans = [...rule.sentences.flatMap(({ code }) => code), ...rule.commands.map(({ command }) => command)];
  const waivers = spans.flatMap((span) => facts.waivers.get(span) ?? []).filter(({ passage }) => passage !== rule);
  const below = [
    ...rule.block.children.filter(({ kind }) => kind !== 'fence').map(({ source }) => source),
    next?.text ?? '',
  ];
  const exceptions = [...waivers.map(({ text }) => text), ...below.filter((text) => STARTS_EXCEPTION.test(text))];
  return { rule, scope, facts, frames: [...parents, ...headings].map(textOf), exceptions: [...new Set(exceptions)] };
}

function textOf(block: Block): string {
  if (!frameTexts.has(block)) {
    const sentences = sentencesOf(block.source.slice(0, 400));
    frameTexts.set(block, sentences.map((sentence) => spelledOut(sentence)).join(' '));
  }
  return frameTexts.get(block)!;
}
