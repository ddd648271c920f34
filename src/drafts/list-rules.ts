import { join } from 'node:path';
import { takeInventory } from '../instructions/inventory.js';
import { ruleOf, rulePassagesOf } from '../instructions/rules.js';
import { staleNameFinder, type StaleName } from '../instructions/stale.js';
import type { Rule } from '../instructions/types.js';
import { isVague } from '../instructions/vague.js';
import { listYamlFiles, SUITE_FOLDER } from '../suite/folder.js';
import type { Case } from '../suite/types.js';
import { estimateTokens } from '../text/tokens.js';
import { coverageOf, readRuleSources } from './coverage.js';

export interface RuleListing {
  rules: ListedRule[];
  files: { file: string; tokens: number; link?: string; importedBy?: string }[];
  warnings: string[];
}

export interface ListedRule extends Rule {
  tokens: number;
  checks: string[];
  vague: boolean;
  stale: StaleName[];
}

export async function listRules(root: string, suiteHome: string): Promise<RuleListing> {
  const [{ files, warnings }, cases, repo] = await Promise.all([
    readRuleSources(root),
    savedCases(root, suiteHome),
    takeInventory(root),
  ]);
  const passages = rulePassagesOf(files);
  const staleNamesOf = await staleNameFinder(repo);
  const coverage = coverageOf(files, cases);
  return {
    rules: passages.map((passage) => ({
      ...ruleOf(passage),
      tokens: estimateTokens(passage.text),
      checks: coverage.checksOf(passage),
      vague: isVague(passage),
      stale: staleNamesOf(passage),
    })),
    files: files.map(({ path, text, link, importedBy }) => ({
      file: path,
      tokens: estimateTokens(text),
      link,
      importedBy,
    })),
    warnings: [...warnings, ...coverage.warnings],
  };
}

/** A repo that is new to us has no cases, and need not wait for their parser to load. */
async function savedCases(root: string, suiteHome: string): Promise<Case[]> {
  const files = await listYamlFiles(root, join(suiteHome, SUITE_FOLDER, 'cases'), { recursive: true });
  return files.length === 0 ? [] : (await import('../suite/cases.js')).loadCases(root, suiteHome);
}
