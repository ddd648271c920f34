import type { Kind } from '../../checks/kind.js';
import type { Place } from '../../errors.js';
import type { Excerpt } from '../../evidence/results.js';
import type { Tally } from '../../experiments/types.js';
import type { RuleLocation } from '../../instructions/types.js';
import type { Gate } from '../../stats/gate.js';
import type { RuleState } from './rule-states.js';
import type { Standing, Tone } from './standings.js';
import type { LabelledTally } from './tallies.js';

/** A finding is what a run found out about one check. */
export interface Finding {
  check: string;
  /** The name includes the agent or the source, if there are several. */
  name: string;
  /** A check whose rule is in no file is shown under this text. */
  about?: string;
  wanted: string;
  definedAt: Place;
  kind: Kind;
  standing: Standing;
  state: RuleState;
  cells: RuleCell[];
  /** The effect is unknown if the check was never tried without the file. */
  effect?: FileEffect;
  /** The finding is about this new wording of the rule. */
  rewrite?: string;
  /** If true, more evidence may change the standing. */
  isProvisional?: boolean;
  /** A tag is a short remark, such as the effect, the gate or the drop. */
  tags: string[];
  rates: LabelledTally[];
  /** The standing is about this one of the `rates`. */
  main: LabelledTally;
  /** The rate is that of `main`, or null if no verdict can rest on it. */
  rate: number | null;
  gate?: Gate;
  /** This is the line of the user's own code that fails the gate. */
  blamed?: Place;
  threshold?: number;
  rule?: RuleLocation;
  conflicts?: RuleLocation[];
  /** Backticks mark commands and names. */
  advice: string;
  /** If set, the finding asks for a change. The lowest number is the most pressing. */
  urgency?: number;
  details: Detail[];
  /** The page shows them all, and the terminal and Markdown show the first. */
  failures: Failure[];
  prompts?: { text: string; tally?: Tally }[];
  /** A filter in `view` matches these words too. */
  keywords?: string;
  /** `view` lists the trials of this agent on this case. */
  trials?: { agent: string; subject: string };
  /** The live display sorts by position in the suite, so that its rows do not jump about. */
  position?: number;
}

export type FileEffect = 'helps' | 'harms' | 'none' | 'open';

/** A cell says how one agent, or one kind of past work, fared with a rule. */
export interface RuleCell {
  column: string;
  tone: Tone;
  /** The text starts with a symbol, so that nothing depends on colour. */
  text: string;
  /** Narrow columns show this instead of `text`. */
  brief: string;
  aside?: string;
}

/** A detail is a labelled row under a finding or a failure. The label is one word. */
export interface Detail {
  label: string;
  text: string;
}

/** A failure is an excerpt of work that broke the rule. */
export interface Failure extends Excerpt {
  /** This names the work, as in `trial 00012`. */
  source: string;
  /** The request holds the user's messages, uncut. */
  request?: string;
  /** These lines list the agent's commands, changed files, commits and reply. */
  work?: string[];
  details?: Detail[];
}

export interface TestCase {
  suite: string;
  name: string;
  classname: string;
  place?: { file: string; line: number };
  status: 'passed' | 'failure' | 'error' | 'skipped';
  message: string;
  rates: LabelledTally[];
}

export function worstFirst(findings: readonly Finding[]): Finding[] {
  return findings.toSorted((a, b) => a.standing.order - b.standing.order || (a.rate ?? 1) - (b.rate ?? 1));
}

/** Words a cell for a line of text. */
export function cellText({ text, aside }: RuleCell): string {
  return aside ? `${text}, ${aside}` : text;
}

/** A gate decides the status of the test. Without one, the standing does. */
export function testOf(finding: Finding, names: Pick<TestCase, 'suite' | 'classname'>): TestCase {
  const { check, standing, gate, rule, advice, rates } = finding;
  const byGate = { pass: 'passed', fail: 'failure', unmeasured: 'error' } as const;
  const byTone = { good: 'passed', fair: 'passed', warn: 'failure', bad: 'failure', none: 'skipped' } as const;
  const status = gate && standing.key !== 'exempt' ? byGate[gate] : byTone[standing.tone];
  return { ...names, name: check, place: rule, status, message: `${standing.label}. ${advice}`, rates };
}
