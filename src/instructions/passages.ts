import { blocksOf, type Block } from './markdown.js';
import { codeIn, sentenceOf, sentencesOf, type Sentence } from './sentences.js';
import { settingNamedBy, settingOf, type Setting } from './setting.js';
import { isCommand, shellLinesOf, type ShellLine } from './shell-lines.js';
import type { InstructionFile, RuleLocation } from './types.js';
import { forceOf } from './wording/languages.js';

/** A stretch of a file that can be quoted or removed: a rule, or the prose between rules. */
export interface Passage extends RuleLocation {
  /** `frame` is a heading or lead-in, which gives the passages below it their meaning. */
  role: 'rule' | 'prose' | 'frame';
  block: Block;
  setting: Setting;
  sentences: Sentence[];
  /** From its fence. */
  commands: ShellLine[];
}

const known = new WeakMap<InstructionFile, Passage[]>();

/** In the order of the file. */
export function passagesOf(file: InstructionFile): Passage[] {
  if (!known.has(file)) {
    const lines = file.text.split('\n');
    const passages = blocksOf(file).flatMap((block) => passagesIn(block, file.path, lines));
    known.set(file, settleLeadIns(passages, lines));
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

/** A rule starts on the line where an instruction starts, and keeps the reasons that follow it. */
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

function instructs({ prose }: Sentence, setting: Setting): boolean {
  const force = forceOf(prose);
  return force === 'order' || (force === 'hint' && (setting === 'conventions' || setting === 'demanded'));
}

function isRule(block: Block, sentences: Sentence[], setting: Setting): boolean {
  const first = sentences[0]!;
  if (
    block.inComment &&
    /\b(?:BEGIN|END|START|TODO)\b|generated|\bthis (?:file|section|block)\b|^\S+$/i.test(first.prose)
  )
    return false;
  if (
    /^\[[^\]]*\]\([^)]*\)$/.test(first.source) ||
    /^(?:examples?|e\.g\.|例|示例|this (?:file|document|guide)\b)/i.test(first.prose)
  )
    return false;
  if (
    block.parent &&
    settingNamedBy(block.parent) === 'description' &&
    /^\W*(?:for )?(?:example|why|reason|例|理由|示例)/i.test(block.parent.source)
  )
    return false;
  if (block.kind === 'paragraph')
    return sentences.some((one) => instructs(one, setting)) || namesCommand(first, 'labelled');
  if (setting === 'forbidden' || setting === 'ask-first' || setting === 'demanded') return true;
  const forces = sentences.map(({ prose }) => forceOf(prose));
  const isDetail = block.parent?.kind === 'item' && forceOf(sentenceOf(block.parent.source).prose) === 'order';
  if (namesCommand(first, 'anywhere')) return !isDetail || forces.includes('order');
  const definesName = /^`\d+`(?: ?[,/] ?`\d+`)*(?: \([^()]*\))? ?(?:[-–—:：|]|$)/.test(first.prose);
  if (setting === 'description' && (definesName || block.kind === 'row'))
    return /\b(?:never|must|do not|don't)\b|禁止|不要/i.test(block.source);
  if (forces.includes('order')) return true;
  if (setting === 'description' || isDetail || definesName) return false;
  if (forces.includes('hint')) return block.kind === 'item' || setting === 'conventions';
  return (
    setting === 'conventions' &&
    block.kind === 'item' &&
    !/\b(?:is|are|has|have|enabled|config\w*)\b|(?:ます|です|いる|ため)。?$/i.test(first.prose)
  );
}

/** "`make test` - all tests", "Lint: `make lint`", or a table row with a command in it. */
function namesCommand(sentence: Sentence, where: 'labelled' | 'anywhere'): boolean {
  const pattern =
    where === 'labelled'
      ? /^[^`.]{1,60}[:：] ?`\d+`|^`\d+`$/
      : /(?:^\W{0,4}?|[:：|→–—-] ?|\b(?:with|via|using) )`\d+`/g;
  return codeIn(sentence, sentence.prose.match(pattern)?.join('') ?? '').some(isCommand);
}

/** A lead-in such as "Commands:" leaves each command of its fence a rule of its own. */
function isMereLabel(fence: Block): boolean {
  const described = shellLinesOf(fence).filter(({ comment }) => comment !== '').length;
  return described >= 4 && /\b(?:commands|scripts|tasks|targets)\b|コマンド|命令/i.test(fence.parent!.source);
}

/** A lead-in is one rule with its fence or examples, but only a frame for a list of rules. */
function settleLeadIns(passages: Passage[], lines: string[]): Passage[] {
  const byBlock = new Map<Block, Passage[]>();
  for (const passage of passages)
    (byBlock.get(passage.block) ?? byBlock.set(passage.block, []).get(passage.block)!).push(passage);
  const absorbed = new Set<Passage>();
  for (const [block, own] of [...byBlock].reverse()) {
    const leadIn = own.at(-1)!;
    const below = block.children.flatMap((child) => byBlock.get(child) ?? []);
    if (below.length === 0) continue;
    const fences = below.filter((child) => child.block.kind === 'fence');
    if (below.some(({ role }) => role !== 'prose')) {
      const onlyIntroduces =
        /[:：][*_]*$|^\W{0,4}\*\*[^*]+\*\*$/.test(leadIn.text.slice(-200)) && leadIn.sentences.length === 1;
      if (leadIn.role === 'prose' || onlyIntroduces) leadIn.role = 'frame';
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
