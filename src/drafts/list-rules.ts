import { bestKind, type Kind } from '../checks/kind.js';
import { checkedRules } from '../instructions/checked-rules.js';
import { type Problem, problemsOf } from '../instructions/problem.js';
import { ruleOf } from '../instructions/rules.js';
import { findSkills, type Skill } from '../instructions/skills.js';
import type { Rule } from '../instructions/types.js';
import { isVague } from '../instructions/vague.js';
import { findProblems } from '../problems/find.js';
import { allChecksOf, loadSuite } from '../suite/suite.js';
import { estimateTokens } from '../text/tokens.js';
import { readRuleSources } from './rule-sources.js';
import { kindsInSuite } from './suite-kinds.js';
import { whyUntestable } from './untested.js';

export interface RuleListing {
  rules: ListedRule[];
  files: { file: string; tokens: number; link?: string; importedBy?: string }[];
  skills: Omit<Skill, 'text'>[];
  problems: Problem[];
  warnings: string[];
}

export interface ListedRule extends Rule {
  tokens: number;
  checks: string[];
  /** This is the best kind among its checks. */
  kind: Kind | null;
  /** This says why it has no kind. */
  reason?: string;
  vague: boolean;
  /** These are the commands and paths among its problems. */
  stale: Pick<Problem, 'kind' | 'name'>[];
}

export async function listRules(root: string, suiteHome: string): Promise<RuleListing> {
  const [skills, suite] = await Promise.all([findSkills(root), loadSuite(root, suiteHome)]);
  const { files, warnings } = await readRuleSources(root, { mayBeNone: skills.length > 0 });
  const problems = await findProblems(root, files, skills);
  const kinds = kindsInSuite(suite);
  const { rules, warnings: stale } = checkedRules(files, allChecksOf(suite));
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
        stale: problemsOf(rule, problems)
          .filter((one) => one.kind === 'command' || one.kind === 'path')
          .map((one) => ({ kind: one.kind, name: one.name })),
      };
    }),
    files: files.map(({ path, text, link, importedBy }) => ({
      file: path,
      tokens: estimateTokens(text),
      link,
      importedBy,
    })),
    skills: skills.map(({ name, description, file, foundAt, manual, tokens }) => ({
      name,
      description,
      file,
      foundAt,
      manual,
      tokens,
    })),
    problems,
    warnings: [...warnings, ...stale],
  };
}
