import { isBoldLabel, type Block } from './markdown.js';
import { codeIn, sentenceOf, type Sentence } from './sentences.js';
import type { Setting } from './setting.js';
import { isCommand } from './shell-lines.js';
import { listedTask } from './task-lists.js';

/** Matches a definition such as "`src/cli` - the entry point". */
const DEFINITION = /^`\d+`(?: ?[,/] ?`\d+`)*(?: \([^()]*\))? ?(?:[-–—:：|]|$)/;
const STATEMENT = /\b(?:is|are|has|have|enabled|disabled|config\w*)\b|(?:ます|です|いる|ため)。?$/i;
const ASIDE =
  /^[^\p{L}]*(?:(?:for )?examples?\b(?!.*\b(?:must|should)\b)|e\.g\.|why\b|reasons?\b|see\b(?!.* before )|(?:例|理由|示例)\d?[*:：])/iu;
const ABOUT_THE_FILE = /^this (?:file|document|guide)\b/i;
const TOOL_MARKER =
  /\b(?:BEGIN|END|START|TODO)\b|^(?:auto-?|automatically )?generated\b|generated (?:by|from|with)\b|\bthis (?:file|section|block)\b|^\S+$/i;
const LABELLED_COMMAND = /^[^`.]{1,60}[:：] ?`\d+`|^`\d+`$/g;
const LISTED_COMMAND = /(?:^\W{0,4}?|[:：|→–—-] ?|\b(?:with|via|using) )`\d+`/g;

/** Whether these sentences of a block tell an agent what to do, as opposed to describing, explaining or showing. */
export function isRule(block: Block, sentences: Sentence[], setting: Setting): boolean {
  const first = sentences[0]!;
  if (block.inComment && (TOOL_MARKER.test(first.prose) || !sentences.some((one) => instructs(one, 'neutral'))))
    return false;
  if (block.kind === 'paragraph') {
    return sentences.some((one) => instructs(one, setting)) || namesCommand(first, LABELLED_COMMAND);
  }
  const ordered = sentences.some(({ force }) => force === 'order');
  if (isUnderAside(block)) return false;
  if (listedTask(block) || listsOwnCommand(block, first)) return true;
  if (namesCommand(first, LISTED_COMMAND)) return ordered || !isDetail(block);
  if (ASIDE.test(first.prose) || isLink(first) || (!ordered && first.prose.endsWith('?') && block.parent)) return false;
  if (setting === 'forbidden' || setting === 'ask-first' || setting === 'demanded') return true;
  if (setting === 'description' && (DEFINITION.test(first.prose) || block.kind === 'row')) {
    return /\b(?:never|must|do not|don't)\b|禁止|不要/i.test(block.source);
  }
  if (ordered) return true;
  if (setting === 'description' || isDetail(block) || DEFINITION.test(first.prose)) return false;
  if (sentences.some(({ force }) => force === 'hint')) return block.kind === 'item' || setting === 'conventions';
  return setting === 'conventions' && block.kind === 'item' && mayBeRule(block, sentences);
}

export function instructs({ prose, force }: Sentence, setting: Setting): boolean {
  if (ABOUT_THE_FILE.test(prose) || ASIDE.test(prose)) return false;
  return force === 'order' || (force === 'hint' && (setting === 'conventions' || setting === 'demanded'));
}

/** Tells whether a list item shows no sign of being something other than a rule. */
export function mayBeRule(block: Block, [first]: Sentence[]): boolean {
  const readsOtherwise = [DEFINITION, STATEMENT, ASIDE].some((pattern) => pattern.test(first!.prose));
  return (
    !readsOtherwise &&
    !isLink(first!) &&
    !isUnderAside(block) &&
    !isDetail(block) &&
    !isBoldLabel(block.source) &&
    !block.inComment
  );
}

/** An item that is nested under an instruction usually explains it, and is not a rule of its own. */
function isDetail({ parent }: Block): boolean {
  if (parent?.kind !== 'item' || isBoldLabel(parent.source)) return false;
  return sentenceOf(parent.source.slice(0, 300)).force === 'order';
}

function isUnderAside({ parent }: Block): boolean {
  return parent !== undefined && ASIDE.test(parent.source.slice(0, 100));
}

/**
 * Under a "Commands" heading, a definition of "`tool sync`" counts as a command, even if the tool is not a known
 * program.
 */
function listsOwnCommand({ headings }: Block, { prose, code }: Sentence): boolean {
  const isUnderCommands = headings.some(
    ({ source, isTitle }) => !isTitle && /\bcommands\b/i.test(source.slice(0, 100)),
  );
  return isUnderCommands && DEFINITION.test(prose) && /^[a-z][\w-]* [a-z][\w:-]*(?: |$)/.test(code[0] ?? '');
}

function isLink({ source }: Sentence): boolean {
  return /^\[[^\]]*\]\([^)]*\)$/.test(source);
}

function namesCommand(sentence: Sentence, pattern: RegExp): boolean {
  return codeIn(sentence, sentence.prose.match(pattern)?.join('') ?? '').some(isCommand);
}
