import type { Tally } from '../../experiments/types.js';
import type { InstructionFile } from '../../instructions/types.js';
import type { Finding, TestCase } from './findings.js';
import { type Overview, statesText } from './overview.js';
import type { Tone } from './standings.js';
import type { Table } from './tables.js';

/** A view is a mode's result as plain data. Every renderer works from it alone. */
export interface View {
  mode: string;
  run: string;
  createdAt: string;
  toolVersion: string;
  simulated: boolean;
  question: string;
  answer: string;
  /** A run that tests no rules has no overview. */
  overview?: Overview;
  /** Each fact is a short phrase, such as `24 calls`. */
  facts: string[];
  /** A reader must know these sentences before trusting any figure. Backticks mark commands. */
  alerts: string[];
  notes: string[];
  footnote: string;
  /** The findings are sorted with `worstFirst`. */
  findings: Finding[];
  /** This says what the rates of a finding are, above their chart. */
  legend?: string;
  /** If set, the rates of a finding lie along this axis, and are drawn as a curve instead of side by side. */
  curve?: { title: string; column: string; unit: string };
  tasks?: TaskLine[];
  tables: Table[];
  offers?: Offer[];
  /** These are changes to the instructions that the result is about. */
  edits?: { title: string; patch: string }[];
  /** The page shows these files, with each rule marked. */
  instructions?: InstructionFile[];
  tests: TestCase[];
  csv: { columns: string[]; rows: CsvRow[] };
}

/** A task line sums up one agent's trials of a task in one arm. A task tests no rule, so it has no finding. */
export interface TaskLine {
  id: string;
  name: string;
  level: string;
  agent: string;
  arm: string;
  tally: Tally;
  /** Each trial has one mark. */
  marks: Tone[];
  /** These are the commonest reasons why its trials fell short. */
  failures: { value: string; times: number }[];
}

/**
 * An offer is a patch, hook or lint rule for the user to adopt. It is written into the run, never into the checkout.
 */
export interface Offer {
  /** The file lies in the run's folder. */
  file: string;
  text: string;
  content: string;
}

export type CsvRow = Record<string, string | number | boolean | null | undefined>;

/** Returns the sentences that follow the answer. */
export function summaryOf({ overview }: View): string[] {
  return overview ? [statesText(overview), ...overview.sentences] : [];
}
