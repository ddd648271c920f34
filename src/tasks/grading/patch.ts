import { fieldsOf } from '../../checkout.js';
import { splitPatch } from '../../text/git-patch.js';
import { ownGit } from '../../workspace/git.js';

export interface PatchedPath {
  path: string;
  isNew: boolean;
}

export interface PatchSection {
  /** A moved file has two paths. */
  paths: PatchedPath[];
  text: string;
}

/** Splits a patch by file. Git itself is asked for the paths, so they are the ones that it would write to. */
export async function sectionsOfPatch(patch: string): Promise<PatchSection[]> {
  if (patch.trim() === '') return [];
  const texts = splitPatch(patch);
  const targets = await pathsOf(patch);
  const sources = patch.includes('\nrename from ') ? (await pathsOf(patch, '--reverse')).reverse() : targets;
  if (targets.length !== texts.length) throw new Error('it is not a git diff');
  return texts.map((text, index) => {
    const [source, target] = [sources[index]!, targets[index]!];
    const written = { path: target, isNew: source !== target || text.includes('\nnew file mode ') };
    return { paths: source === target ? [written] : [{ path: source, isNew: false }, written], text };
  });
}

async function pathsOf(patch: string, ...flags: string[]): Promise<string[]> {
  const listing = await ownGit('/dev/null', ['apply', '--numstat', '-z', ...flags], { cwd: '/', input: patch });
  return fieldsOf(listing).map((line) => line.replace(/^\S+\t\S+\t/, ''));
}
