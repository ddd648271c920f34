import { verifyExamples } from '../checks/examples.js';
import { UserError } from '../errors.js';
import { takeInventory } from '../instructions/inventory.js';
import { locateQuote } from '../instructions/locate.js';
import type { Passage } from '../instructions/passages.js';
import type { InstructionFile } from '../instructions/types.js';
import { parseCases } from '../suite/cases.js';
import type { Case } from '../suite/types.js';
import { caseFileText } from './case-file.js';
import { draftRules } from './draft-rules.js';
import { packCases } from './pack.js';
import type { RuleDraft } from './types.js';

/** More would be past reviewing, and past any budget. */
export const MOST_DRAFTS = 200;

/** Cases for a repo that has none, with no model call. `files` should come from `withImports`. */
export async function draftSuite(root: string, files: readonly InstructionFile[]): Promise<Case[]> {
  const { drafts } = await draftChecks(root, files, () => true);
  return parseCases(caseFileText(packCases(drafts)), '(drafted)');
}

/** Sound drafts for the wanted rules. `later` are rules whose drafts are over the limit. */
export async function draftChecks(
  root: string,
  files: readonly InstructionFile[],
  isWanted: (rule: Passage) => boolean,
): Promise<{ drafts: RuleDraft[]; later: Set<Passage> }> {
  const all = draftRules(files, await takeInventory(root));
  const drafts: RuleDraft[] = [];
  const later = new Set<Passage>();
  for (const draft of all.filter(({ rule }) => isWanted(rule))) {
    if (drafts.length >= MOST_DRAFTS && draft.rule !== drafts.at(-1)!.rule) later.add(draft.rule);
    else if ((await faultOf(draft)) === undefined) drafts.push({ ...draft, quote: unmistakableQuote(draft, files) });
  }
  return { drafts, later };
}

/** Why a draft would not load as a case or gets its own examples wrong, if it does. */
export async function faultOf(draft: RuleDraft): Promise<string | undefined> {
  try {
    await verifyExamples(checksOf(draft));
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error.problem;
    throw error;
  }
}

export function checksOf(draft: RuleDraft): Case['checks'] {
  return parseCases(caseFileText(packCases([draft])), '(drafted)')[0]!.checks;
}

/** A short sentence may stand in another rule as well. */
function unmistakableQuote({ quote, rule }: RuleDraft, files: readonly InstructionFile[]): string {
  const located = locateQuote(files, quote);
  return 'found' in located && located.found.text === rule.text ? quote : rule.text;
}
