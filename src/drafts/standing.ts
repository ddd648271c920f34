import { takeInventory } from '../instructions/inventory.js';
import { comparable } from '../instructions/locate.js';
import { passagesOf, type Passage } from '../instructions/passages.js';
import { findSkills } from '../instructions/skills.js';
import type { InstructionFile } from '../instructions/types.js';
import type { Check } from '../suite/types.js';
import { checksOf, isLoadable } from './checks.js';
import { contextOf, type Context } from './context.js';
import { gatherFacts } from './facts.js';
import { judgeFor } from './judged.js';
import { patternsFor } from './patterns/cover.js';
import { skillCheck } from './patterns/skills.js';
import { scopeOf, withinScope } from './scope.js';
import type { Draft, RuleDraft } from './types.js';
import { whyUntestable } from './untested.js';

export interface StandingDrafts {
  /** Each wanted rule has one, in the order of the files. */
  rules: RuleDraft[];
  /**
   * These are loaded and ready to grade with. Each is defined at its rule's line. Copies of a rule share their checks.
   */
  checks: Check[];
}

export interface DraftOptions {
  /** By default, every rule is wanted. */
  isWanted?: (rule: Passage) => boolean;
}

/** Drafts standing checks with no model call, and writes nothing. `files` should come from `withImports`. */
export async function draftStandingChecks(
  root: string,
  files: readonly InstructionFile[],
  { isWanted = () => true }: DraftOptions = {},
): Promise<StandingDrafts> {
  const repo = await takeInventory(root);
  const facts = await gatherFacts(files, repo, await findSkills(root));
  const known = new Map<string, RuleDraft>();
  const rules = files.flatMap((file) => {
    const scope = scopeOf(file, files, repo);
    const passages = passagesOf(file);
    return passages.flatMap((rule, index): RuleDraft | [] => {
      if (rule.role !== 'rule' || !isWanted(rule)) return [];
      const context = contextOf(rule, passages[index + 1], scope, facts);
      const key = JSON.stringify([comparable(rule.text), context.frames, scope]);
      if (!known.has(key)) known.set(key, draftRule(context));
      return { ...known.get(key)!, rule };
    });
  });
  return { rules, checks: checksOf(rules) };
}

function draftRule(context: Context): RuleDraft {
  const { rule, scope } = context;
  const scoped = (draft: Draft): Draft => ({ ...draft, check: withinScope(draft.check, scope) });
  const skill = skillCheck(context);
  if (skill && isLoadable(scoped(skill.draft)))
    return { rule, kind: skill.kind, drafts: [scoped(skill.draft)], context };
  const patterns = patternsFor(context)?.map(scoped);
  if (patterns?.every(isLoadable)) return { rule, kind: 'watched', drafts: patterns, context };
  const reason = whyUntestable(rule);
  if (reason) return { rule, kind: null, reason };
  const judge = scoped(judgeFor(context));
  if (isLoadable(judge)) return { rule, kind: 'judged', drafts: [judge], context };
  return { rule, kind: null, reason: 'The paths in the front matter of its file are not valid globs.' };
}
