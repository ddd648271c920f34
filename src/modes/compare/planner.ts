import { DUEL_MAX_RUNS } from '../../experiments/schedule.js';
import { instructionsAt } from '../../instructions/find.js';
import { withImports } from '../../instructions/imports.js';
import { mixedTree, treeAt, treeOnDisk } from '../../instructions/tree.js';
import type { InstructionFile } from '../../instructions/types.js';
import { caseTrials } from '../../pipeline/cases/case-trials.js';
import { areSameFiles } from '../../pipeline/cases/earlier-runs.js';
import { outlineSuite, unguarded } from '../../pipeline/cases/suite.js';
import type { Planner } from '../../pipeline/planner.js';
import { loadTokenCounter } from '../../text/tokens.js';
import { configEditSince } from './config-edit.js';
import type { CompareDesign } from './design.js';
import { compareMode } from './mode.js';
import { hasNoHistory } from './no-history.js';
import { pruned } from './prune.js';

/** Compares the files at `ref` with those on disk. Without `ref`, it compares those on disk with a pruned copy. */
export function comparePlanner(ref?: string): Planner<CompareDesign> {
  return {
    mode: compareMode,
    async outline(project, options) {
      const { root } = project;
      const suite = await outlineSuite(project, options, { mayDraft: false });
      const onDisk = await withImports(root, suite.instructions);
      const pruning = ref === undefined ? await pruned(project, suite, onDisk) : undefined;
      const [before, after] = ref === undefined ? [onDisk, pruning!.files] : [await documentsAt(root, ref), onDisk];
      const config = ref === undefined ? { edited: [], before: [], after: [] } : await configEditSince(root, ref);
      const isDocument = (path: string): boolean => [...before, ...after].some((file) => file.path === path);

      const count = await loadTokenCounter();
      const tokensOf = (files: InstructionFile[]): number => files.reduce((sum, { text }) => sum + count(text), 0);
      const edit = {
        ref,
        tokens: { before: tokensOf(before), after: tokensOf(after) },
        isEmpty: areSameFiles(before, after) && config.edited.length === 0,
        config: config.edited.filter((path) => !isDocument(path)),
        pruned: pruning?.checks,
      };
      const { runs, maxRuns = DUEL_MAX_RUNS } = options;
      // The snapshot lacks what was edited, so that a file which one side does not have is really absent there.
      const repo = suite.sources.repo!;
      const added = ref === undefined ? [] : await newImports(root, ref, before, after);
      const instructionPaths = [...new Set([...repo.instructionPaths, ...config.edited, ...added])];
      return {
        ...suite,
        sources: { repo: { ...repo, instructionPaths } },
        arms: { before: withoutRepeats(before, config.before), after: withoutRepeats(after, config.after) },
        filesBeforeEdit: pruning ? undefined : before,
        warnings: [...suite.warnings, ...(pruning ? unguarded(options) : [])],
        patches: pruning && { after: pruning.patch },
        design: { kind: 'compare', edit, runs, maxRuns },
      };
    },
    givenAndPlanned: ({ design }) => ({
      'The revision': [ref, design.edit?.ref ?? '--prune'],
    }),
    trials: ({ plan }) => caseTrials(plan),
  };
}

function withoutRepeats(documents: InstructionFile[], others: InstructionFile[]): InstructionFile[] {
  return [...documents, ...others.filter(({ path }) => !documents.some((file) => file.path === path))];
}

/** An edit to an imported document is an edit to the instructions. One that has no history is as on disk. */
async function documentsAt(root: string, ref: string): Promise<InstructionFile[]> {
  const [files, past, disk] = await Promise.all([instructionsAt(root, ref), treeAt(root, ref), treeOnDisk(root)]);
  const tree = mixedTree(root, (path) => (hasNoHistory(path, past, disk) ? disk : past));
  return withImports(root, files, tree);
}

/** A document that was there at `ref`, though nothing imported it, belongs to the code of both sides. */
async function newImports(
  root: string,
  ref: string,
  before: InstructionFile[],
  after: InstructionFile[],
): Promise<string[]> {
  const past = await treeAt(root, ref);
  const isNew = (path: string): boolean => !past.kindOf(path) && !before.some((file) => file.path === path);
  return after.filter(({ path, importedBy }) => importedBy && isNew(path)).map(({ path }) => path);
}
