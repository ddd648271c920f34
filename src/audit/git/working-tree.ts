import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { askCheckout } from '../../checkout.js';
import { emptyEvidence } from '../../evidence/evidence.js';
import { kindOnDisk } from '../../instructions/tree.js';
import type { WorkWithEvidence } from '../types.js';
import { DIFF_OPTIONS, DIFF_SETTINGS, filesOfPatch } from './changes.js';
import { listCommits } from './log.js';

/** Compares the working tree, with its new files and its commits, against an earlier commit. */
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
      // What a partial clone lacks of the base is fetched into the scratch folder.
      GIT_NO_LAZY_FETCH: '0',
    };
    mkdirSync(env.GIT_OBJECT_DIRECTORY);
    // Git rereads the files that are as new as the index, so a copy with a later time would hide their edits.
    if (existsSync(index)) cpSync(index, env.GIT_INDEX_FILE, { preserveTimestamps: true, dereference: true });
    // Quotes keep a name whole that is not UTF-8.
    const untracked = await askCheckout(root, ['-c', 'core.quotePath', 'ls-files', '--others', '--exclude-standard']);
    // A path with a closing slash is another repo.
    const newFiles = untracked.toString().replace(/^.*\/"?\n/gm, '');
    const add = ['-c', 'core.splitIndex=false', '-c', 'core.hooksPath=/dev/null', 'add', '--intent-to-add', '--sparse'];
    if (newFiles) await askCheckout(root, [...add, '--pathspec-from-file=-'], newFiles, env);
    return (
      await askCheckout(root, [...DIFF_SETTINGS, 'diff-index', ...DIFF_OPTIONS, commit, '--'], undefined, env)
    ).toString();
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
