import { DEFAULT_MAX_RUNS, type DesignOf } from '../../experiments/design.js';
import { instructionsAt } from '../../instructions/find.js';
import { withImports } from '../../instructions/imports.js';
import { diskAt, treeAt } from '../../instructions/tree.js';
import type { InstructionFile } from '../../instructions/types.js';
import { loadTokenCounter } from '../../text/tokens.js';
import type { Mode } from '../mode.js';
import { caseTrials } from './case-trials.js';
import { areSameFiles } from './earlier-runs.js';
import { pruned } from './prune.js';
import { outlineSuite, unguarded } from './suite.js';

/** The files at `ref` against those on disk; or with no `ref`, those on disk against their pruned selves. */
export function compareMode(ref?: string): Mode {
  return {
    kind: 'compare',
    async outline(project, options) {
      const { root } = project;
      const suite = await outlineSuite(project, options, { mayDraft: false });
      const onDisk = await withImports(root, suite.instructions);
      const pruning = ref === undefined ? await pruned(project, suite, onDisk) : undefined;
      const [before, after] = ref === undefined ? [onDisk, pruning!.files] : [await documentsAt(root, ref), onDisk];

      const count = await loadTokenCounter();
      const tokensOf = (files: InstructionFile[]): number => files.reduce((sum, { text }) => sum + count(text), 0);
      const edit = {
        ref,
        tokens: { before: tokensOf(before), after: tokensOf(after) },
        isEmpty: areSameFiles(before, after),
        pruned: pruning?.checks,
      };
      const { runs, maxRuns = DEFAULT_MAX_RUNS.duel } = options;
      return {
        ...suite,
        arms: { before, after },
        warnings: [...suite.warnings, ...(pruning ? unguarded(options) : [])],
        patches: pruning && { after: pruning.patch },
        design: { kind: 'compare', edit, runs, maxRuns },
      };
    },
    givenAndPlanned: ({ design }) => ({
      'The revision': [ref, (design as DesignOf<'compare'>).edit?.ref ?? '--prune'],
    }),
    trials: ({ plan }) => caseTrials(plan),
  };
}

/** An edit to an imported document is an edit to the instructions. One that git does not track is as on disk. */
async function documentsAt(root: string, ref: string): Promise<InstructionFile[]> {
  const [files, past] = await Promise.all([instructionsAt(root, ref), treeAt(root, ref)]);
  const treeOf = (path: string): ReturnType<typeof diskAt> => (past.kindOf(path) ? past : diskAt(root));
  return withImports(root, files, {
    root,
    kindOf: (path) => treeOf(path).kindOf(path),
    read: (path) => treeOf(path).read(path),
  });
}
