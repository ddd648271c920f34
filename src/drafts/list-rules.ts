import { join } from 'node:path';
import { bestKind, kindsOf, type Kind } from '../checks/kind.js';
import { checkedRules } from '../instructions/checked-rules.js';
import { takeInventory } from '../instructions/inventory.js';
import { ruleOf } from '../instructions/rules.js';
import { staleNameFinder, type StaleName } from '../instructions/stale.js';
import type { Rule } from '../instructions/types.js';
import { isVague } from '../instructions/vague.js';
import { listYamlFiles, SUITE_FOLDER } from '../suite/folder.js';
import type { Case } from '../suite/types.js';
import { estimateTokens } from '../text/tokens.js';
import { readRuleSources } from './rule-sources.js';

export interface RuleListing {
  rules: ListedRule[];
  files: { file: string; tokens: number; link?: string; importedBy?: string }[];
  warnings: string[];
}

export interface ListedRule extends Rule {
  tokens: number;
  checks: string[];
  /** The best kind among its checks. */
  kind: Kind | null;
  /** Why it has no kind. */
  reason?: string;
  vague: boolean;
  stale: StaleName[];
}

export async function listRules(root: string, suiteHome: string): Promise<RuleListing> {
  const [{ files, warnings }, cases, repo] = await Promise.all([
    readRuleSources(root),
    savedCases(root, suiteHome),
    takeInventory(root),
  ]);
  const staleNamesOf = await staleNameFinder(repo);
  const kinds = kindsOf(cases);
  const allChecks = cases.flatMap(({ checks }) => checks);
  const { rules, warnings: stale } = checkedRules(files, allChecks);
  return {
    rules: rules.map(({ rule, checks }) => {
      const vague = isVague(rule);
      const kind = bestKind(checks.map((id) => kinds[id]));
      return {
        ...ruleOf(rule),
        tokens: estimateTokens(rule.text),
        checks,
        kind,
        ...(kind === null && { reason: vague ? 'It is too vague to test.' : 'No check quotes it.' }),
        vague,
        stale: staleNamesOf(rule),
      };
    }),
    files: files.map(({ path, text, link, importedBy }) => ({
      file: path,
      tokens: estimateTokens(text),
      link,
      importedBy,
    })),
    warnings: [...warnings, ...stale],
  };
}

/** A repo that is new to us has no cases, and need not wait for their parser to load. */
async function savedCases(root: string, suiteHome: string): Promise<Case[]> {
  const files = await listYamlFiles(root, join(suiteHome, SUITE_FOLDER, 'cases'), { recursive: true });
  return files.length === 0 ? [] : (await import('../suite/cases.js')).loadCases(root, suiteHome);
}
