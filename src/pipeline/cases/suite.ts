import { join } from 'node:path';
import { verifyExamples } from '../../checks/examples.js';
import { kindsOf } from '../../checks/kind.js';
import { UserError } from '../../errors.js';
import { findInstructions } from '../../instructions/find.js';
import { withImports } from '../../instructions/imports.js';
import type { InstructionFile } from '../../instructions/types.js';
import { basesOf, pinBases } from '../../suite/bases.js';
import { CASES_FOLDER, loadCases, startingIn } from '../../suite/cases.js';
import type { Case } from '../../suite/types.js';
import { refuseUnknown } from '../../text/nearest.js';
import type { Project, RunOptions } from '../context.js';
import type { Outline, SnapshotSource } from '../planner.js';
import { locateRules } from './rule-quotes.js';

export type SuiteOutline = Required<
  Pick<
    Outline,
    'cases' | 'kinds' | 'instructions' | 'imports' | 'rules' | 'goneRules' | 'drafted' | 'warnings' | 'sources'
  >
>;

/** The instruction files and the chosen cases, tried as far as they can be for free. */
export async function outlineSuite(
  project: Project,
  selection: Pick<RunOptions, 'cases' | 'checks'>,
  { mayDraft }: { mayDraft: boolean },
): Promise<SuiteOutline> {
  const { root, suiteHome } = project;
  const [{ files, warnings }, saved] = await Promise.all([findInstructions(root), loadCases(root, suiteHome)]);
  if (files.length === 0) {
    throw new UserError(`There is no instruction file in ${root}.`, 'Write an AGENTS.md there, then run this again.');
  }
  const drafted = saved.length === 0;
  const all = drafted && mayDraft ? startingIn(suiteHome, await draftCases(root, files)) : saved;
  if (all.length === 0) {
    throw new UserError(
      mayDraft ? 'There are no cases, and none could be drafted from the rules.' : 'There are no saved cases.',
      'Run "agents-bench init" to draft them, or write one as docs/cases.md shows.',
      { file: join(suiteHome, CASES_FOLDER) },
    );
  }

  const cases = await pinBases(root, select(all, selection));
  const checks = cases.flatMap(({ checks }) => checks);
  await verifyExamples(checks);
  const { stale, ...located } = await locateRules(root, files, checks);
  const sources = { repo: repoSource(project, files, { cases, ...located }) };
  return {
    cases,
    kinds: kindsOf(all),
    instructions: files,
    ...located,
    drafted,
    warnings: [...warnings, ...stale],
    sources,
  };
}

async function draftCases(root: string, files: InstructionFile[]): Promise<Case[]> {
  const [{ draftStandingChecks }, { aimedJobs }] = await Promise.all([
    import('../../drafts/standing.js'),
    import('../../drafts/aimed-jobs.js'),
  ]);
  const { rules, checks } = await draftStandingChecks(root, await withImports(root, files));
  const prompts = aimedJobs(rules).map(({ prompt }) => prompt);
  return checks.length === 0 ? [] : [{ id: 'drafted', prompts, checks, definedAt: { file: '(drafted)' } }];
}

export function repoSource(
  { root, subjects }: Project,
  instructions: readonly InstructionFile[],
  { cases = [], imports = [] }: Pick<Outline, 'cases' | 'imports'> = {},
): SnapshotSource {
  return {
    root,
    instructionPaths: instructions.map(({ path }) => path),
    bases: basesOf(cases),
    importedPaths: imports.map(({ path }) => path),
    plain: subjects !== undefined,
    subjects,
  };
}

export function select(
  all: Case[],
  { cases: caseIds, checks: checkIds }: Pick<RunOptions, 'cases' | 'checks'>,
): Case[] {
  refuseUnknown('case', caseIds, all);
  const cases = all.filter(({ id }) => caseIds?.includes(id) ?? true);
  refuseUnknown(
    'check',
    checkIds,
    cases.flatMap(({ checks }) => checks),
  );
  return cases
    .map((entry) => ({ ...entry, checks: entry.checks.filter(({ id }) => checkIds?.includes(id) ?? true) }))
    .filter(({ checks }) => checks.length > 0);
}

/** Returns the warning for a patch that is tried on only a part of the suite. */
export function unguarded({ cases, checks }: Pick<RunOptions, 'cases' | 'checks'>): string[] {
  if (!cases && !checks) return [];
  return [`With ${cases ? '--case' : '--check'}, nothing shows what the change does to the other checks.`];
}
