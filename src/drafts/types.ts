import type { Inventory } from '../instructions/inventory.js';
import type { Passage } from '../instructions/passages.js';
import type { Sentence } from '../instructions/sentences.js';
import type { Matcher, Source } from '../suite/types.js';
import type { Language } from './languages.js';
import type { Request } from './prompts.js';

/** A condition as it is written in a case file. */
export interface WrittenCondition {
  in: Source;
  paths?: string[];
  after?: 'last-edit';
  change?: 'added';
  part?: 'body';
  must?: Matcher;
  must_not?: Matcher;
  each?: Matcher;
}

export interface WrittenCheck extends WrittenCondition {
  when?: WrittenCondition | { any: WrittenCondition[] };
  examples?: { pass: string[]; fail: string[] };
}

/** The work that exercises a check. Drafts whose work agrees share a case. */
export type Work =
  | {
      kind: 'question';
      purpose: string;
      /** Matches the right answer. */
      answer: RegExp;
      /** It asks for all that there are, so several rules may each have an answer to it. */
      isList?: boolean;
      /** The answer has parts that stand for the reader's own values. */
      isOpen?: boolean;
    }
  | {
      kind: 'change';
      language?: Language;
      /** What the prompt must ask for, to give the rule its occasion. */
      needs?: Request[];
      /** What it must not ask for, as that would give the rule away or overrule it. */
      spoiledBy?: Request[];
    }
  /** A case that an agent wrote. */
  | { kind: 'own'; name: string; prompts: string[] };

export interface Draft {
  /** The check's id, unless that is taken. */
  name: string;
  check: WrittenCheck;
  work: Work;
}

/** A draft, tied to its rule. */
export interface RuleDraft extends Draft {
  rule: Passage;
  quote: string;
  /** Where the agent must start for the rule to reach it. */
  cwd?: string;
  /** The file to work in, for a rule that is loaded only with certain files. */
  target?: string;
}

/** One sentence of a rule, with what is needed to understand it. */
export interface Reading {
  rule: Passage;
  sentence: Sentence;
  /** The sentence's prose, with the "Never" of its heading or lead-in put before it. */
  prose: string;
  /** The prose of its lead-ins and its heading, nearest first. */
  above: string[];
  /** Those of the repo, most used first; or the one that the rule or its heading names. */
  languages: Language[];
  repo: Inventory;
  /** The rules under the same heading, itself among them. */
  section: Passage[];
  /** Also knows the programs that only this file's fences show. */
  isCommand(text: string): boolean;
  /** Words that the file also uses as the start of a longer name: `test` where it has `test:unit`. */
  wordStarts: ReadonlySet<string>;
}

export type Drafter = (reading: Reading) => Draft[];
