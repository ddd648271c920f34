import { withImports } from '../../instructions/imports.js';
import { locateQuote, staleQuoteWarning } from '../../instructions/locate.js';
import type { InstructionFile } from '../../instructions/types.js';
import type { Plan } from '../../ledger/types.js';
import type { Check } from '../../suite/types.js';
import { estimateTokens } from '../../text/tokens.js';

interface LocatedRules extends Required<Pick<Plan, 'rules' | 'goneRules' | 'imports'>> {
  /** This has a warning for each quote that is gone. */
  stale: string[];
}

/** Ties each check that quotes a rule to that rule's lines. */
export async function locateRules(
  root: string,
  files: readonly InstructionFile[],
  checks: readonly Check[],
): Promise<LocatedRules> {
  const documents = await withImports(root, files);
  const imports = documents.filter(({ importedBy }) => importedBy);
  const result: LocatedRules = { rules: {}, goneRules: [], imports, stale: [] };
  for (const check of checks) {
    const { id, rule } = check;
    if (!rule) continue;
    const located = locateQuote(documents, rule);
    if ('found' in located) {
      result.rules[id] = { ...located.found, tokens: estimateTokens(located.found.text) };
      continue;
    }
    result.goneRules.push(id);
    result.stale.push(staleQuoteWarning(check, located.nearest));
  }
  return result;
}
