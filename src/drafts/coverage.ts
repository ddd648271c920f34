import { UserError } from '../errors.js';
import { findInstructions, type FoundInstructions } from '../instructions/find.js';
import { withImports } from '../instructions/imports.js';
import { comparable, locateQuote, staleQuoteWarning } from '../instructions/locate.js';
import type { InstructionFile, RuleLocation } from '../instructions/types.js';
import type { Case } from '../suite/types.js';

export interface Coverage {
  /** The ids of the checks that quote this rule, or a copy of it in another file. */
  checksOf(rule: RuleLocation): string[];
  /** One for each check whose quote is in no file. */
  warnings: string[];
}

export function coverageOf(files: readonly InstructionFile[], cases: readonly Case[]): Coverage {
  const byText = new Map<string, string[]>();
  const warnings: string[] = [];
  for (const check of cases.flatMap(({ checks }) => checks)) {
    if (check.rule === undefined) continue;
    const located = locateQuote(files, check.rule);
    if ('nearest' in located) warnings.push(staleQuoteWarning(check, located.nearest));
    else
      for (const text of new Set([located.found.text, ...located.found.text.split('\n')].map(comparable)))
        byText.set(text, [...(byText.get(text) ?? []), check.id]);
  }
  return { checksOf: ({ text }) => byText.get(comparable(text)) ?? [], warnings };
}

/** The instruction files and the documents that they import. */
export async function readRuleSources(root: string): Promise<FoundInstructions> {
  const { files, warnings } = await findInstructions(root);
  if (files.length > 0) return { files: await withImports(root, files), warnings };
  const nextStep = warnings[0] ?? 'Write an AGENTS.md, or see how it works on a sample with "agents-bench demo".';
  throw new UserError(`There is no instruction file, such as AGENTS.md or CLAUDE.md, in ${root}.`, nextStep);
}
