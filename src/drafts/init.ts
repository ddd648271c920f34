import { join } from 'node:path';
import { checkedRules } from '../instructions/checked-rules.js';
import { comparable } from '../instructions/locate.js';
import type { Passage } from '../instructions/passages.js';
import type { InstructionFile, RuleLocation } from '../instructions/types.js';
import { isVague } from '../instructions/vague.js';
import { CASES_FOLDER, loadCases, parseCases } from '../suite/cases.js';
import type { Case } from '../suite/types.js';
import { caseFileText } from './case-file.js';
import { draftChecks, MOST_DRAFTS } from './draft.js';
import { packCases } from './pack.js';
import { readRuleSources } from './rule-sources.js';
import { draftedBefore, saveDrafts } from './saved.js';
import type { RuleDraft } from './types.js';

/** What `init` is about to write. */
export interface Drafting {
  root: string;
  /** From the root. */
  casesFolder: string;
  files: InstructionFile[];
  existing: Case[];
  /** Rules in all, and those that already have a check. */
  rules: number;
  covered: number;
  drafts: RuleDraft[];
  left: Map<Passage, Leftover>;
  warnings: string[];
}

export interface Leftover {
  reason: 'no-pattern' | 'vague' | 'deleted' | 'over-limit' | 'rejected';
  detail?: string;
}

export interface InitResult {
  /** Null where nothing was written. */
  file: string | null;
  dryRun: boolean;
  rules: number;
  alreadyCovered: number;
  cases: { id: string; checks: string[] }[];
  undrafted: (RuleLocation & Leftover)[];
  /** Agent calls made, and their cost in dollars where the agent reports one. */
  calls: number;
  cost: number | null;
  warnings: string[];
}

/** Drafts checks for the rules that have none and never had one drafted. Writes nothing. */
export async function startDrafting(root: string, suiteHome: string): Promise<Drafting> {
  const [{ files, warnings }, existing] = await Promise.all([readRuleSources(root), loadCases(root, suiteHome)]);
  const casesFolder = join(suiteHome, CASES_FOLDER);
  const wasDrafted = await draftedBefore(root, casesFolder);
  const checks = existing.flatMap((entry) => entry.checks);
  const { rules: all, warnings: stale } = checkedRules(files, checks);
  const open = all.filter(({ checks }) => checks.length === 0).map(({ rule }) => rule);
  const wanted = new Set(open.filter((rule) => !wasDrafted(rule)));
  const { drafts, later } = await draftChecks(root, files, (rule) => wanted.has(rule));

  const leftoverOf = (rule: Passage): Leftover => {
    if (!wanted.has(rule)) return { reason: 'deleted' };
    if (later.has(rule)) return { reason: 'over-limit', detail: `One run drafts ${MOST_DRAFTS} checks.` };
    return { reason: isVague(rule) ? 'vague' : 'no-pattern' };
  };
  const left = new Map(open.map((rule) => [rule, leftoverOf(rule)]));
  return {
    root,
    casesFolder,
    files,
    existing,
    rules: all.length,
    covered: all.length - open.length,
    drafts,
    left,
    warnings: [...warnings, ...stale],
  };
}

/** What the patterns left, without vague rules and copies. */
export function rulesForAnAgent({ drafts, left }: Drafting): Passage[] {
  const seen = new Set(drafts.map(({ rule }) => comparable(rule.text)));
  const isFirst = (text: string): boolean => !seen.has(text) && Boolean(seen.add(text));
  return [...left].flatMap(([rule, { reason }]) =>
    reason === 'no-pattern' && isFirst(comparable(rule.text)) ? [rule] : [],
  );
}

export async function finishDrafting(
  { root, casesFolder, existing, rules, covered, drafts, left, warnings }: Drafting,
  { dryRun, calls = 0, cost = null }: { dryRun: boolean; calls?: number; cost?: number | null },
): Promise<InitResult> {
  const text = caseFileText(packCases(drafts), existing);
  const cases = parseCases(text, '(drafted)').map(({ id, checks }) => ({
    id,
    checks: checks.map((check) => check.id),
  }));
  const drafted = drafts.map(({ rule }) => rule);
  const draftedTexts = new Set(drafted.map(({ text }) => comparable(text)));
  const file = drafts.length === 0 || dryRun ? null : await saveDrafts(root, casesFolder, text, drafted);
  const undrafted = [...left]
    .filter(([rule]) => !draftedTexts.has(comparable(rule.text)))
    .map(([{ file, line, endLine, text }, leftover]) => ({ file, line, endLine, text, ...leftover }));
  return { file, dryRun, rules, alreadyCovered: covered, cases, undrafted, calls, cost, warnings };
}
