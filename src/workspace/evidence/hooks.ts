import { dirname, relative } from 'node:path';
import type { GitHooks } from '../manifest.js';
import { assertTreePath } from '../paths.js';
import { isInGitFolder } from './checkouts.js';
import { writeAnyFiles } from './edit.js';
import type { Inspector } from './inspector.js';

/** The arguments are triples of a path, a mode and the target of a link, which may be empty. */
const FINISH = `set -e
while [ $# -gt 0 ]; do
  if [ -n "$3" ]; then ln -sf -- "$3" "./$1"; else chmod "$2" "./$1"; fi
  shift 3
done
[ -z "$HOOKS_PATH" ] || theirs config core.hooksPath "$HOOKS_PATH"`;

/** Copies the hooks into a workspace. Where they named the user's checkout, they now name the copy. */
export async function installHooks(inspector: Inspector, { folder, files }: GitHooks): Promise<void> {
  // A snapshot may come from another machine.
  for (const { path } of files) assertTreePath(path.replace(/^\.git\/hooks\//, ''));
  const root = Buffer.from(inspector.view.root).toString('latin1');
  await writeAnyFiles(
    inspector,
    new Map(files.map(({ path, parts }) => [path, Buffer.from(parts.join(root), 'latin1')])),
  );
  const args = files.flatMap(({ path, isExecutable, target }) => [
    path,
    isExecutable ? '755' : '644',
    target ? relative(dirname(path), target) : '',
  ]);
  await inspector.output({ source: FINISH, args, env: { HOOKS_PATH: isInGitFolder(folder) ? '' : folder } });
}
