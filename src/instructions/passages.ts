import { instructs, isRule, mayBeRule } from './classify.js';
import { blocksOf, isLeadIn, type Block } from './markdown.js';
import { groupBy } from '../text/group-by.js';
import { sentencesOf, type Sentence } from './sentences.js';
import { settingNamedBy, settingOf, type Setting } from './setting.js';
import { shellLinesOf, type ShellLine } from './shell-lines.js';
import type { InstructionFile, RuleLocation } from './types.js';

/** A stretch of a file that can be quoted or removed: a rule, or the prose between rules. */
export interface Passage extends RuleLocation {
  /** A `frame` is a heading, or a lead-in such as "Never:", which gives the passages below it their meaning. */
  role: 'rule' | 'prose' | 'frame';
  block: Block;
  setting: Setting;
  sentences: Sentence[];
  /** The shell commands in its code block. */
  commands: ShellLine[];
}

const known = new WeakMap<InstructionFile, Passage[]>();

/** Returns the passages in the order in which they appear. */
export function passagesOf(file: InstructionFile): Passage[] {
  if (!known.has(file)) {
    const lines = file.text.split('\n');
    const passages = blocksOf(file).flatMap((block) => passagesIn(block, file.path, lines));
    promoteListItems(passages);
    known.set(file, resolveLeadIns(passages, lines));
  }
  return known.get(file)!;
}

function passagesIn(block: Block, file: string, lines: string[]): Passage[] {
  const { line, endLine } = block;
  const base = { file, line, endLine, block, setting: settingOf(block), sentences: [], commands: [] };
  if (block.kind === 'fence') {
    const commands = block.parent && !isMereLabel(block) ? [] : shellLinesOf(block);
    if (commands.length === 0) return [{ ...base, role: 'prose', text: sourceOf(lines, line, endLine) }];
    return commands.map((command) => {
      const text = sourceOf(lines, command.line, command.endLine).replace(/\s+/g, ' ');
      return { ...base, role: 'rule', line: command.line, endLine: command.endLine, text, commands: [command] };
    });
  }
  const sentences = sentencesOf(block.source);
  const groups = block.kind === 'paragraph' ? groupByLine(sentences, base.setting) : [sentences];
  return groups
    .filter((group) => group.length > 0)
    .map((group) => ({
      ...base,
      role: block.kind === 'heading' ? 'frame' : isRule(block, group, base.setting) ? 'rule' : 'prose',
      line: line + group[0]!.firstLine,
      endLine: block.kind === 'paragraph' ? line + group.at(-1)!.lastLine : endLine,
      text: group
        .map(({ source }) => (/[。！？]\**$/.test(source.slice(-4)) ? source : `${source} `))
        .join('')
        .trim(),
      sentences: group,
    }));
}

/** A new rule starts at each line on which an instruction starts. The explanation that follows belongs to that rule. */
function groupByLine(sentences: Sentence[], setting: Setting): Sentence[][] {
  const instructing = new Set(sentences.filter((one) => instructs(one, setting)).map(({ firstLine }) => firstLine));
  const groups: Sentence[][] = [];
  for (const sentence of sentences) {
    const group = groups.at(-1);
    if (group && (group.at(-1)!.firstLine === sentence.firstLine || !instructing.has(sentence.firstLine)))
      group.push(sentence);
    else groups.push([sentence]);
  }
  return groups;
}

/** If most items of a list are rules, its terse items count as rules too. */
function promoteListItems(passages: Passage[]): void {
  const items = passages.filter(({ block }) => block.kind === 'item');
  for (const list of groupBy(items, ({ block }) => block.parent ?? block.headings.at(-1)).values()) {
    if (list.filter(({ role }) => role === 'rule').length < Math.max(2, list.length * 0.6)) continue;
    for (const item of list) if (item.sentences.length > 0 && mayBeRule(item.block, item.sentences)) item.role = 'rule';
  }
}

/** After a lead-in such as "Commands:", each command in the code block is a rule of its own. */
function isMereLabel(fence: Block): boolean {
  const described = shellLinesOf(fence).filter(({ comment }) => comment !== '').length;
  return described >= 4 && /\b(?:commands|scripts|tasks|targets)\b|コマンド|命令/i.test(fence.parent!.source);
}

/**
 * A lead-in forms one passage with the code block or examples below it. If rules follow it, it becomes a frame instead.
 */
function resolveLeadIns(passages: Passage[], lines: string[]): Passage[] {
  const byBlock = groupBy(passages, ({ block }) => block);
  const absorbed = new Set<Passage>();
  for (const [block, own] of [...byBlock].reverse()) {
    const leadIn = own.at(-1)!;
    const below = block.children.flatMap((child) => byBlock.get(child) ?? []);
    if (below.length === 0) continue;
    const fences = below.filter((child) => child.block.kind === 'fence');
    if (below.some(({ role }) => role !== 'prose')) {
      const isStep = block.kind === 'item' && settingNamedBy(block) === 'neutral';
      const onlyIntroduces = isLeadIn(block.source) && leadIn.sentences.length === 1 && !isStep;
      const isTitle = /^[\p{L} &/*-]{1,30}$/u.test(block.source) && leadIn.sentences[0]?.force !== 'order';
      if (leadIn.role === 'prose' || onlyIntroduces || isTitle) leadIn.role = 'frame';
      continue;
    }
    leadIn.commands = fences.flatMap((fence) => shellLinesOf(fence.block));
    if (leadIn.commands.length > 0 && !/^\W*(?:for )?examples?\W*$|output/i.test(leadIn.text)) leadIn.role = 'rule';
    const endLine = below.at(-1)!.endLine;
    leadIn.text += `\n${sourceOf(lines, leadIn.endLine + 1, endLine)}`;
    leadIn.endLine = endLine;
    for (const child of below) absorbed.add(child);
  }
  return passages.filter((passage) => !absorbed.has(passage));
}

function sourceOf(lines: string[], line: number, endLine: number): string {
  return lines
    .slice(line - 1, endLine)
    .join('\n')
    .trim();
}
