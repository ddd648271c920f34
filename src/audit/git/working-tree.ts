import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { askCheckout } from '../../checkout.js';
import { emptyEvidence } from '../../evidence/evidence.js';
import { kindOnDisk } from '../../instructions/tree.js';
import type { WorkWithEvidence } from '../types.js';
import { DIFF_OPTIONS, DIFF_SETTINGS, filesOfPatch } from './changes.js';
import { listCommits } from './log.js';

/** The working tree, with its new files and its commits, against an earlier commit. */
export async function readDiff(root: string, mergeBase: string): Promise<WorkWithEvidence> {
  const [patch, commits] = await Promise.all([patchSince(root, mergeBase), listCommits(root, `${mergeBase}..HEAD`)]);
  const files = filesOfPatch(patch).map((file) => {
    const isReadable = file.added.length > 0 && kindOnDisk(join(root, file.path)) === 'file';
    return { ...file, content: isReadable ? readFileSync(join(root, file.path), 'utf8') : undefined };
  });
  const now = Date.now();
  return {
    work: { source: 'diff', id: mergeBase, startedAt: now, endedAt: now, reopen: `git diff ${mergeBase.slice(0, 12)}` },
    evidence: {
      ...emptyEvidence(),
      root,
      patch,
      files,
      commits: commits
        .filter(({ isByBot }) => !isByBot)
        .map(({ subject, body }) => ({ subject, body }))
        .reverse(),
    },
  };
}

/** Git shows a new file only once it is in the index. That step runs on a copy, so the checkout is only read. */
async function patchSince(root: string, commit: string): Promise<string> {
  const paths = await askCheckout(root, ['rev-parse', '--git-path', 'index', '--git-path', 'objects']);
  const [index, objects] = paths
    .toString()
    .split('\n')
    .map((path) => resolve(root, path)) as [string, string];
  const scratch = mkdtempSync(join(tmpdir(), 'agents-bench-diff-'));
  try {
    const env = {
      GIT_INDEX_FILE: join(scratch, 'index'),
      GIT_OBJECT_DIRECTORY: join(scratch, 'objects'),
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects),
    };
    mkdirSync(env.GIT_OBJECT_DIRECTORY);
    if (existsSync(index)) copyFileSync(index, env.GIT_INDEX_FILE);
    const untracked = await askCheckout(root, ['ls-files', '-z', '--others', '--exclude-standard']);
    // A path with a closing slash is another repo.
    const newFiles = untracked.toString().replace(/(?<=^|\0)[^\0]*\/\0/g, '');
    const add = ['-c', 'core.splitIndex=false', '-c', 'core.hooksPath=/dev/null', 'add', '--intent-to-add', '--sparse'];
    if (newFiles) await askCheckout(root, [...add, '--pathspec-from-file=-', '--pathspec-file-nul'], newFiles, env);
    return (
      await askCheckout(root, [...DIFF_SETTINGS, 'diff-index', ...DIFF_OPTIONS, commit, '--'], undefined, env)
    ).toString();
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
