import { bestKind, type Kind } from '../checks/kind.js';
import { checkedRules } from '../instructions/checked-rules.js';
import { takeInventory } from '../instructions/inventory.js';
import { ruleOf } from '../instructions/rules.js';
import { staleNameFinder, type StaleName } from '../instructions/stale.js';
import type { Rule } from '../instructions/types.js';
import { isVague } from '../instructions/vague.js';
import { listSuiteFiles } from '../suite/folder.js';
import type { Suite } from '../suite/suite.js';
import { estimateTokens } from '../text/tokens.js';
import { readRuleSources } from './rule-sources.js';
import { kindsInSuite } from './suite-kinds.js';
import { whyUntestable } from './untested.js';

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
  const [{ files, warnings }, suite, repo] = await Promise.all([
    readRuleSources(root),
    savedSuite(root, suiteHome),
    takeInventory(root),
  ]);
  const staleNamesOf = await staleNameFinder(repo);
  const kinds = kindsInSuite(suite);
  const allChecks = [...suite.cases.flatMap(({ checks }) => checks), ...suite.standing];
  const { rules, warnings: stale } = checkedRules(files, allChecks);
  return {
    rules: rules.map(({ rule, checks }) => {
      const kind = bestKind(checks.map((id) => kinds[id]));
      return {
        ...ruleOf(rule),
        tokens: estimateTokens(rule.text),
        checks,
        kind,
        ...(kind === null && { reason: whyUntestable(rule) ?? 'No check quotes it.' }),
        vague: isVague(rule),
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

/** A repo that is new to us has no suite, and need not wait for its parser to load. */
async function savedSuite(root: string, home: string): Promise<Suite> {
  const files = [...(await listSuiteFiles(root, home, 'case')), ...(await listSuiteFiles(root, home, 'check'))];
  return files.length === 0 ? { cases: [], standing: [] } : (await import('../suite/suite.js')).loadSuite(root, home);
}
