import { lstatSync, readFileSync, writeFileSync } from 'node:fs';
import { join, normalize } from 'node:path';
import { ensureFolder } from '../files/remove.js';
import { OUTPUT_LIMIT } from '../isolation/supervise.js';
import { assertTreePath, isWithin, realPathOf } from '../paths.js';
import type { Inspector, StartPoint } from './inspector.js';

/**
 * The arguments are pairs of a source file and a path. An empty source removes the path. Whatever is in a file's way is
 * removed.
 */
const WRITE = `set -e
while [ $# -gt 0 ]; do
  source=$1 rest=$2 file=./$2 folder=.
  shift 2
  while [ "$rest" != "\${rest#*/}" ]; do
    folder=$folder/\${rest%%/*} rest=\${rest#*/}
    if [ -L "$folder" ] || [ ! -d "$folder" ]; then
      [ -n "$source" ] || continue 2
      rm -f "$folder"
      mkdir "$folder"
    fi
    [ -w "$folder" ] && [ -x "$folder" ] || chmod u+rwx "$folder"
  done
  executable=
  if [ -f "$file" ] && [ ! -L "$file" ] && [ -x "$file" ]; then executable=yes; fi
  if [ -e "$file" ] || [ -L "$file" ]; then rm -rf "$file"; fi
  [ -n "$source" ] || continue
  cat "$source" >"$file"
  [ -z "$executable" ] || chmod +x "$file"
done`;

const READ = 'file=$(readlink -f "./$1") && case $file in "$PWD"/*) [ -f "$file" ] && cat "$file";; *) false;; esac';

/** This keeps the arguments of one call far below the system's limit. */
const FILES_A_CALL = 500;

/** A patch may add by force an ignored file that `setup` or `prepare` has put there already. */
const APPLY = `apply() { own apply --whitespace=nowarn "$@" "$CONTROL/patch"; }
apply 2>/dev/null && exit
cp "$START_INDEX" "$INDEX" && apply --cached || exit
own diff-index --cached -z --name-only --diff-filter=A "$TREE" | own check-ignore --no-index -z --stdin | xargs -0 rm -f --
apply`;

export async function applyPatch(inspector: Inspector, start: StartPoint, patch: string): Promise<void> {
  if (patch === '') return;
  writeFileSync(inspector.controlFile('patch'), patch);
  const { code, stderr } = await inspector.run({ source: APPLY, env: { START_INDEX: start.index, TREE: start.tree } });
  if (code !== 0) throw new Error(`The patch does not apply: ${stderr}`);
}

export async function writeFiles(inspector: Inspector, files: ReadonlyMap<string, Uint8Array | null>): Promise<void> {
  for (const path of files.keys()) assertTreePath(path);
  await writeAnyFiles(inspector, files);
}

/** This is `writeFiles` for paths that may lie in `.git`. */
export async function writeAnyFiles(
  inspector: Inspector,
  files: ReadonlyMap<string, Uint8Array | null>,
): Promise<void> {
  const pairs = [...files].map(([path, content], index) => {
    if (content === null) return ['', path];
    const source = inspector.controlFile(`file-${index}`);
    writeFileSync(source, content);
    return [source, path];
  });
  while (pairs.length > 0) {
    const { code, stderr } = await inspector.run({ source: WRITE, args: pairs.splice(0, FILES_A_CALL).flat() });
    if (code !== 0) throw new Error(`Files could not be written to the workspace: ${stderr}`);
  }
}

export async function readFile(inspector: Inspector, name: string): Promise<Buffer | undefined> {
  const path = normalize(name);
  if (isWithin(path, '..') || path.startsWith('/')) return undefined;
  const { written, isCopy } = inspector.view;
  ensureFolder(written);
  if (isCopy && !lstatSync(join(written, path.split('/')[0]!), { throwIfNoEntry: false })) return undefined;
  const file = join(written, path);
  const stats = realPathOf(file) === file ? lstatSync(file) : undefined;
  if (stats?.isFile() && stats.mode & 0o400) return stats.size > OUTPUT_LIMIT ? undefined : readFileSync(file);
  // Only a process in the sandbox can follow a link safely, or see through an overlay.
  const { code, stdout } = await inspector.run({ source: READ, args: [path] });
  return code === 0 ? stdout : undefined;
}
