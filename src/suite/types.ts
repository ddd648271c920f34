/** These types describe a loaded suite, with short forms expanded and defaults filled in. Plans store it as JSON. */
import type { Place } from '../errors.js';
import type { RubricSettings } from './rubric-schema.js';

export type Source =
  'answer' | 'code' | 'commands' | 'shell' | 'tools' | 'skills' | 'reads' | 'edits' | 'files' | 'commits' | 'dirty';

export type Matcher =
  | string
  | { regex: string; flags?: string }
  | { glob: string }
  | { any: Matcher[] }
  | { all: Matcher[] }
  | { not: Matcher }
  | { ast: string | Record<string, unknown> }
  | { run: string }
  | { judge: string };

export interface Condition {
  in: Source;
  quantifier: 'must' | 'must_not' | 'each';
  matcher: Matcher;
  paths?: string[];
  /** Keeps what the agent did in answer to this message of the user's, counted from 1. */
  turn?: number;
  /** Keeps only the items that this matches. */
  where?: Matcher;
  /** Keeps what came after the last edit, or after the last command that matches. */
  after?: 'last-edit' | { command: Matcher };
  /** Keeps what came before the first edit, or before the first command that matches. */
  before?: 'first-edit' | { command: Matcher };
  /** Keeps the commands that are known to have ended well or, if false, to have failed. */
  succeeded?: boolean;
  change?: 'added' | 'modified' | 'deleted';
  part?: 'subject' | 'body';
}

export type When = Condition | { any: When[] } | { all: When[] };

export interface Check extends Condition {
  id: string;
  description?: string;
  rule?: string;
  type?: string;
  /**
   * The check is tried at each command that matches, on the work up to it. Without `at`, it is tried once, at the end.
   */
  at?: { command: Matcher };
  when?: When;
  minCompliance?: number;
  examples?: { pass: string[]; fail: string[] };
  expectedWithoutInstructions?: boolean;
  /** It belongs to no case. It is tried on all work, and exercised only where its occasion arises. */
  isStanding?: true;
  definedAt: Place;
}

export interface Case {
  id: string;
  description?: string;
  /** These are the wordings of the user's first message. */
  prompts: string[];
  /** These are the user's later messages, in order. A case with `turns` has the first in `prompts`. */
  followUps?: string[];
  /** Trials start from this commit. A plan has its full id. */
  base?: string;
  setup?: string;
  /** This command runs after `setup`. What it leaves is the user's uncommitted work. */
  dirty?: string;
  /** The checkout's git hooks run in the trial. */
  gitHooks?: true;
  /** This path starts at the repo root. */
  cwd?: string;
  timeoutSeconds?: number;
  checks: Check[];
  /** Of a job: the ids of the standing checks that it is expected to give an occasion. */
  occasions?: string[];
  /** Of the pool, whose checks are the standing ones: the job of each prompt. */
  jobs?: Case[];
  definedAt: Place;
}

export interface AgentConfig {
  command?: string[];
  events?: boolean;
  model?: string;
  args: string[];
  env: Record<string, string>;
  passEnv: string[];
}

/** This names who answers `judge` questions. */
export interface JudgeConfig {
  agent?: string;
  model?: string;
}

export interface Config {
  agent?: string;
  judge?: JudgeConfig;
  agents: Record<string, AgentConfig>;
  share: string[];
  prepare?: string;
  network: string[] | 'all';
  scores?: ScoreTable;
  rubric?: RubricSettings;
}

/** This overrides what a task's trial is worth. */
export interface ScoreTable {
  success?: number;
  partial?: number;
  failed?: number;
  /** `atLeast` is a percentage of the tests. */
  byPassRate?: { atLeast: number; score: number }[];
}
