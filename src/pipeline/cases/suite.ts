import { join } from 'node:path';
import { verifyExamples } from '../../checks/examples.js';
import { kindsOf } from '../../checks/kind.js';
import { UserError } from '../../errors.js';
import { findInstructions } from '../../instructions/find.js';
import { withImports } from '../../instructions/imports.js';
import type { InstructionFile } from '../../instructions/types.js';
import { basesOf, pinBases } from '../../suite/bases.js';
import { CASES_FOLDER, startingIn } from '../../suite/cases.js';
import { withoutUndefined } from '../../suite/fields.js';
import { casesIn, withJobs, withPool } from '../../suite/pool.js';
import { loadSuite, type Suite } from '../../suite/suite.js';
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
  const [{ files, warnings }, saved] = await Promise.all([findInstructions(root), loadSuite(root, suiteHome)]);
  if (files.length === 0) {
    throw new UserError(`There is no instruction file in ${root}.`, 'Write an AGENTS.md there, then run this again.');
  }
  const drafted = saved.cases.length + saved.standing.length === 0;
  const all = withPool(drafted && mayDraft ? await draftSuite(project, files) : saved);
  const idle = whyIdle(saved);
  if (all.length === 0) {
    throw new UserError(
      idle ??
        (mayDraft ? 'There are no cases, and none could be drafted from the rules.' : 'There are no saved cases.'),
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
    warnings: [...warnings, ...stale, ...(idle && !selection.cases && !selection.checks ? [idle] : [])],
    sources,
  };
}

/** Jobs and standing checks run only together. */
function whyIdle({ cases, standing }: Suite): string | undefined {
  const hasJobs = cases.some(({ checks }) => checks.length === 0);
  if (hasJobs === standing.length > 0) return undefined;
  return hasJobs
    ? 'The jobs (cases with no checks) cannot run, since there is no standing check to try on them.'
    : 'The standing checks cannot be tried, since there is no job (a case with no checks).';
}

async function draftSuite({ root, suiteHome }: Project, files: InstructionFile[]): Promise<Suite> {
  const [{ draftStandingChecks }, { draftJobs }] = await Promise.all([
    import('../../drafts/standing.js'),
    import('../../drafts/jobs/jobs.js'),
  ]);
  const documents = await withImports(root, files);
  const { rules, checks } = await draftStandingChecks(root, documents);
  const drafted = await draftJobs({ root, home: suiteHome, files: documents, checks, rules });
  const definedAt = { file: '(drafted)' };
  const jobs = drafted.jobs.map(({ id, base, cwd, prompt, followUps, dirty, gitHooks, occasions }): Case =>
    withoutUndefined({
      id,
      base,
      cwd,
      prompts: [prompt],
      followUps,
      dirty,
      gitHooks,
      occasions,
      checks: [],
      definedAt,
    }),
  );
  return { cases: startingIn(suiteHome, jobs), standing: checks };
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
    gitHooks: cases.flatMap(casesIn).some(({ gitHooks }) => gitHooks),
    importedPaths: imports.map(({ path }) => path),
    plain: subjects !== undefined,
    subjects,
  };
}

export function select(
  all: Case[],
  { cases: caseIds, checks: checkIds }: Pick<RunOptions, 'cases' | 'checks'>,
): Case[] {
  refuseUnknown('case', caseIds, all.flatMap(casesIn));
  const isChosen = ({ id }: Case): boolean => caseIds?.includes(id) ?? true;
  const cases = all
    .map((entry) => (entry.jobs ? withJobs(entry, entry.jobs.filter(isChosen)) : entry))
    .filter((entry) => casesIn(entry).some(isChosen));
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
