import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fieldsOf } from '../../checkout.js';
import type { Survey } from '../files/walk.js';
import type { ScriptResult } from '../slot.js';
import type { Changes, Commit, FileChange } from '../types.js';
import type { Inspector, Start } from './inspector.js';
import { addedRuns, type RawChange, splitDiff } from './patch.js';

/** A larger file is listed, but is not in the patch. */
const LARGEST_PATCHED = 16 * 2 ** 20;
const LARGEST_CONTENT = 2 * 2 ** 20;

const DIFF = 'diff-index --cached --raw -z --patch --binary --find-renames "$TREE" -- "$@"';

/** A config that git cannot parse must not hide the commits. */
const LIST_COMMITS = `list() {
  theirs rev-list --topo-order --reverse --ignore-missing --encoding=UTF-8 --format=%x00%s%x00%b%x00 \\
    --exclude=refs/stash --exclude='refs/notes/*' --all HEAD --not $TIPS -- 2>/dev/null
}
{ list || [ -L .git ] || { rm -rf .git/config; list; }; } | cat >"$CONTROL/commits" || exit`;

/** Git is started only for the parts of the workspace that were touched. */
export async function readChanges(inspector: Inspector, start: Start): Promise<Changes> {
  const touched = inspector.touched();
  const paths = [...touched.keys()];
  const treeTouched = paths.some((path) => !/^\.git(\/|$)/.test(path));
  // `git status` alone rewrites the index.
  const gitTouched = paths.some((path) => path.startsWith('.git/') && path !== '.git/index');
  if (!treeTouched && !gitTouched) return { patch: '', files: [], commits: [] };

  const huge = paths.filter((path) => !path.startsWith('.git/') && (touched.get(path)?.size ?? 0) > LARGEST_PATCHED);
  const args = huge.map((path) => `:(exclude,literal)${path}`);
  const env = { TREE: start.tree, TIPS: start.tips.join(' ') };
  const source = `${gitTouched ? LIST_COMMITS : ''}\n${treeTouched ? `stage && own ${DIFF}` : ':'}`;
  const { changes, sections } = splitDiff(outputOf(await inspector.compare(start, touched, { source, args, env })));
  const commits = gitTouched ? parseCommits(readFileSync(join(inspector.slot.control, 'commits'))) : [];
  const files = changes.flatMap((change, at) => describe(change, sections[at]!, touched, inspector.view.written));

  if (huge.length > 0) {
    const source = 'own --literal-pathspecs diff-index --cached --raw -z "$TREE" -- "$@"';
    for (const { status, path } of splitDiff(outputOf(await inspector.run({ source, args: huge, env }))).changes) {
      files.push({ path, change: status === 'A' ? 'added' : 'modified', added: [] });
    }
  }
  // A patch is stored as text, so a file in another encoding goes into it as binary.
  const asBinary = sections.every(isUtf8)
    ? []
    : splitDiff(outputOf(await inspector.run({ source: `own -c diff.default.binary=true ${DIFF}`, args, env })))
        .sections;
  const patch = sections.map((section, at) => (isUtf8(section) ? section : asBinary[at]!).toString()).join('');
  return { patch, files: files.sort((one, other) => (one.path < other.path ? -1 : 1)), commits };
}

function outputOf({ code, stdout, stderr }: ScriptResult): Buffer {
  if (code !== 0) throw new Error(`The workspace's changes could not be read: ${stderr}`);
  return stdout;
}

/** A moved file is a removal and an addition, but the lines that it brought along are not new. */
function describe({ status, path, from }: RawChange, section: Buffer, touched: Survey, written: string): FileChange[] {
  if (status === 'D') return [{ path, change: 'deleted', added: [] }];
  const state = touched.get(path);
  const file: FileChange = {
    path,
    change: status === 'A' || status === 'R' ? 'added' : 'modified',
    added: state?.kind === 'link' ? [] : addedRuns(section.toString()),
  };
  if (state?.kind === 'file' && state.size <= LARGEST_CONTENT) {
    const content = readFileSync(join(written, path));
    if (!content.includes(0)) file.content = content.toString();
  }
  return from === undefined ? [file] : [{ path: from, change: 'deleted', added: [] }, file];
}

/** Each commit is three fields: git's own header line, the subject and the body. */
function parseCommits(output: Buffer): Commit[] {
  const fields = fieldsOf(output);
  return Array.from({ length: Math.floor(fields.length / 3) }, (_, at) => ({
    subject: fields[3 * at + 1]!,
    body: fields[3 * at + 2]!.trimEnd(),
  }));
}
