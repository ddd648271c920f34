import { clipLine } from '../../text/clip.js';

/** Scripts read these, and docs/results.md explains them. */
// prettier-ignore
export type AdviceCode =
  | 'contradicted' | 'undelivered' | 'deliver' | 'maintainers-break-it' | 'never-passed' | 'fades' | 'make-concrete'
  | 'find-cause' | 'enforce' | 'enforce-and-remove' | 'leave' | 'redundant' | 'unprovoked' | 'harms' | 'broken-at-work'
  | 'no-occasion' | 'outages' | 'not-exercised' | 'not-run' | 'too-little-evidence'
  | 'gate-passed' | 'exempt' | 'dropped' | 'holds' | 'decays' | 'fails-unpadded' | 'compacted'
  | 'conflict' | 'wording' | 'followed' | 'unclear'
  | 'better' | 'worse' | 'unchanged' | 'improved' | 'regressed' | 'no-gain' | 'not-rewritten'
  | 'broken' | 'by-others' | 'asked-for' | 'violated';

export interface Advice {
  code: AdviceCode;
  /** Advice that asks for a change ends in one command or one edit. Commands and names stand between backticks. */
  text: string;
  /** The evidence is enough to test the file without the rule. */
  isRemovable?: true;
}

export function advice(code: AdviceCode, ...sentences: (string | false | undefined)[]): Advice {
  return { code, text: sentences.filter(Boolean).join(' ') };
}

export function sentence(text: string): string {
  const line = clipLine(text, 400);
  return /[.!?…]$/.test(line) ? line : `${line}.`;
}
