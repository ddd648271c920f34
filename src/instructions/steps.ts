import type { CheckedRule } from './checked-rules.js';
import type { Block } from './markdown.js';
import type { Passage } from './passages.js';

const NAMES_A_SEQUENCE =
  /\b(?:steps?|procedure|sequence|checklist|in (?:this |that |the following )?order)\b|手順|步骤|步驟/i;
const STARTS_A_SEQUENCE = /^\W*(?:first\b|step \d|\d+[.)] )|^(?:まず|首先)/i;
const CONTINUES =
  /^\W*(?:then|next(?!\.js)|after (?:that|this)|afterwards|finally|lastly)\b|^(?:次に|その後|最後に|然后|接着|最后)/i;

/**
 * Returns the ids of the checks whose rule is one step of a sequence. Other steps may depend on such a rule, so a
 * doubtful rule counts as a step.
 */
export function checksOfSteps(rules: readonly CheckedRule[]): Set<string> {
  const steps = rules.filter(({ rule }, index) => isStep(rule, rules[index - 1]?.rule, rules[index + 1]?.rule));
  return new Set(steps.flatMap(({ checks }) => checks));
}

function isStep({ block, text }: Passage, previous: Passage | undefined, next: Passage | undefined): boolean {
  const sharesFence = block.kind === 'fence' && (previous?.block === block || next?.block === block);
  const isContinued = next?.block.headings.at(-1) === block.headings.at(-1) && CONTINUES.test(next?.text ?? '');
  return (
    block.inNumberedList ||
    sharesFence ||
    isContinued ||
    STARTS_A_SEQUENCE.test(text) ||
    CONTINUES.test(text) ||
    [block.headings.at(-1), ...parentsOf(block)].some((label) => NAMES_A_SEQUENCE.test(label?.source ?? ''))
  );
}

function parentsOf({ parent }: Block): Block[] {
  return parent ? [parent, ...parentsOf(parent)] : [];
}
