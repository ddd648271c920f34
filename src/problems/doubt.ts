import type { Block } from '../instructions/markdown.js';
import { settingOf } from '../instructions/setting.js';

const anyOf = (words: string, others = '(?!)'): RegExp =>
  new RegExp(`\\b(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})(?!\\w)|${others}`, 'i');

/** A name that follows these words is an example, is still to be made, or is not wanted. */
const BEFORE = anyOf(
  `e\\.?g\\.? i\\.e\\. examples? for_instance such_as like say imagine suppose
  creat(?:e|es|ing) add(?:ing)?_(?:an?|new|the_new) new_(?:\\w+_)?(?:file|folder|director|script|module|package)\\w* scaffold\\w* mkdir touch
  (?:writ|sav|stor|output|emit|export|cop|download|extract|dump|render|compil|install)\\w*_(?:\\S+_){0,5}(?:to|into|as) writes? produces? outputs?
  (?:write|record|log|keep_notes|track|append|save|store|persist|document)_(?:\\S+_){0,5}(?:in|under|at|to)(?=\\W*$)
  no not never don't avoid without instead_of rather_than nor neither`,
  '❌|例|作成|创建|新建|生成|不要|禁止|没有|예:|예시|생성|ejemplo|exemplo|exemple|z\\.B\\.|например',
);

/** With these words anywhere in its sentence, a name belongs to another time or place, or need not be there. */
const AROUND = anyOf(
  `removed deleted renamed moved replaced retired dropped gone former(?:ly)? previously no_longer used_to legacy old obsolete deprecated was were
  planned future todo upcoming proposed not_yet will_be to_be_(?:created|added|written) once
  (?:if|when|where|unless)_(?:\\S+_){0,6}(?:exists?|present|available|missing|absent|needed|any|has|have) optional(?:ly)? (?:does|do)(?:n't|_not)_exist
  (?:auto-?)?generate[sd]? created git-?ignored ignored untracked not_(?:committed|tracked|checked_in) local-only temporary at_runtime
  upstream sibling external (?:that|other|another|separate|private|their|target|downstream|consumer|user's)_(?:\\S+_)?(?:repo|repository|project|app)s?`,
  '→|->|削除|廃止|删除|移除|废弃|삭제|제거',
);

const LABEL = anyOf(
  `examples? samples? templates? planned future roadmap phase_\\d todo proposed removed deleted deprecated legacy history changelog
  old before wrong bad generated outputs? creat(?:e|es|ed|ing) external upstream`,
  '例|예시',
);

/** Tells from the words before and after a name whether its absence from the repo would prove nothing. */
export function isDoubtful(before: string, after: string): boolean {
  return BEFORE.test(before) || AROUND.test(`${before}\`0\`${after}`);
}

const known = new WeakMap<Block, boolean>();

/** Tells the same from the heading, the lead-ins, a table's columns and a code block's opening comment. */
export function isDoubtfulBlock(block: Block): boolean {
  if (!known.has(block)) {
    const { parent, headings, columns = [], inComment } = block;
    const heading = block.kind === 'heading' ? undefined : headings.findLast(({ isTitle }) => !isTitle);
    const caption = block.kind === 'fence' ? /^#.*/.exec(block.source)?.[0] : undefined;
    const labels = [heading?.source ?? '', caption ?? '', ...columns].map((text) =>
      text.slice(0, 200).replace(/^before \w.*/i, ''),
    );
    const leadIn = parent?.source
      .slice(-300)
      .replace(/`[^`]*`/g, '`0`')
      .split(/\.\s+(?=[A-Z])/)
      .at(-1);
    known.set(
      block,
      inComment ||
        settingOf(block) === 'forbidden' ||
        labels.some((label) => LABEL.test(label)) ||
        (parent !== undefined && (isDoubtful(leadIn!, '') || isDoubtfulBlock(parent))),
    );
  }
  return known.get(block)!;
}

const PLACEHOLDER =
  /path\/to|(?<![a-z])(?:foo|bar|baz|xyz|abc|my|your|some|example|name|xx+|yyyy\w*|nnn+|whatever)(?![a-z])|(?<![a-z])new[-_]|\d{8}|[a-z]-[12]\.\w+$|(?:^|\/)(?:file|filename|x|y|n|a|b)\.\w+$/i;
const CAMEL_CASE_PLACEHOLDER =
  /(?:\b[Mm]y|\b[Yy]our|\b[Ss]ome|\bNew|Xxx|Xyz|\bFoo)[A-Z]|[a-z](?:NN|XX)|[a-z]Name\b|[-_/][XN](?![A-Za-z])/;

/** Whether a name stands for any name of its kind, as `src/my-feature.ts` does. */
export function isPlaceholder(name: string): boolean {
  return /[<>{}$…]|\.\.\./.test(name) || PLACEHOLDER.test(name) || CAMEL_CASE_PLACEHOLDER.test(name);
}
