import type { InstructionFile } from '../../instructions/types.js';
import type { Plan } from '../../ledger/types.js';
import type { Check } from '../../suite/types.js';
import { estimateTokens } from '../../text/tokens.js';

/** Ties each check that quotes a rule to that rule's lines. `stale` has a warning for each quote that is gone. */
export async function locateRules(
  root: string,
  files: readonly InstructionFile[],
  checks: readonly Check[],
): Promise<{ rules: Plan['rules']; stale: string[] }> {
  const rules: Plan['rules'] = {};
  const stale: string[] = [];
  if (!checks.some(({ rule }) => rule)) return { rules, stale };

  const [{ withImports }, { locateQuote, staleQuoteWarning }] = await Promise.all([
    import('../../instructions/imports.js'),
    import('../../instructions/locate.js'),
  ]);
  const documents = await withImports(root, files);
  for (const check of checks) {
    const { id, rule } = check;
    if (!rule) continue;
    const located = locateQuote(documents, rule);
    if ('found' in located) {
      rules[id] = { ...located.found, tokens: estimateTokens(located.found.text) };
      continue;
    }
    stale.push(staleQuoteWarning(check, located.nearest));
  }
  return { rules, stale };
}
