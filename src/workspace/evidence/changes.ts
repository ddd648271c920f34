import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fieldsOf } from '../../checkout.js';
import type { Changes, Commit, FileChange } from '../../evidence/changes.js';
import type { Survey } from '../files/walk.js';
import { type Inspector, outputOf, type Start } from './inspector.js';
import { listed, unstageLargest } from './oversize.js';
import { addedRuns, type RawChange, splitDiff } from './patch.js';

/** A larger file is listed, but is not in the patch. */
const LARGEST_PATCHED = 16 * 2 ** 20;
const LARGEST_DIFF = 32 * 2 ** 20;
const LARGEST_CONTENT = 2 * 2 ** 20;

const DIFF = 'diff-index --cached --raw -z --patch --binary --find-renames "$TREE" -- "$@" >"$CONTROL/diff"';

/** A config that git cannot parse must not hide the commits. */
const LIST_COMMITS = `list() {
  theirs rev-list --topo-order --reverse --ignore-missing --encoding=UTF-8 --format=%x00%s%x00%b%x00 \\
    --exclude=refs/stash --exclude='refs/notes/*' --all HEAD --not $TIPS -- 2>/dev/null
}
{ list || [ -L .git ] || { rm -rf .git/config; list; }; } | cat >"$CONTROL/commits" || exit`;

/** Git is started only for the parts of the workspace that were touched. */
export async function readChanges(inspector: Inspector, start: Start): Promise<Changes> {
  const touched = inspector.touched();
  const inTree = [...touched.keys()].filter((path) => !/^\.git(\/|$)/.test(path));
  // `git status` alone rewrites the index.
  const gitTouched = [...touched.keys()].some((path) => path.startsWith('.git/') && path !== '.git/index');
  if (inTree.length === 0 && !gitTouched) return { patch: '', files: [], commits: [] };

  const huge = inTree.filter((path) => (touched.get(path)?.size ?? 0) > LARGEST_PATCHED);
  const args = huge.map((path) => `:(exclude,literal)${path}`);
  const env = { TREE: start.tree, TIPS: start.tips.join(' ') };
  const source = `${gitTouched ? LIST_COMMITS : ''}\n${inTree.length > 0 ? `stage && own ${DIFF}` : ':'}`;
  outputOf(await inspector.compare(start, touched, { source, args, env }));
  const commits = gitTouched ? parseCommits(readFileSync(join(inspector.slot.control, 'commits'))) : [];
  if (inTree.length === 0) return { patch: '', files: [], commits };

  const diffFile = join(inspector.slot.control, 'diff');
  const diffAgain = async (settings = ''): Promise<Buffer> => {
    outputOf(await inspector.run({ source: `own ${settings} ${DIFF}`, args, env }));
    return readFileSync(diffFile);
  };
  const fits = statSync(diffFile).size <= LARGEST_DIFF;
  const leftOut = fits ? [] : await unstageLargest(inspector, env);
  const { changes, sections } = splitDiff(fits ? readFileSync(diffFile) : await diffAgain());
  if (huge.length > 0) {
    const source = 'own --literal-pathspecs diff-index --cached --raw -z "$TREE" -- "$@"';
    leftOut.push(...splitDiff(outputOf(await inspector.run({ source, args: huge, env }))).changes.flatMap(listed));
  }
  // A patch is stored as text, so a file in another encoding goes into it as binary.
  const asBinary = sections.every(isUtf8) ? [] : splitDiff(await diffAgain('-c diff.default.binary=true')).sections;
  const patch = sections.map((section, at) => (isUtf8(section) ? section : asBinary[at]!).toString()).join('');

  const patched = changes.flatMap((change, at) => describe(change, sections[at]!, touched, inspector.view.written));
  const files = [...patched, ...leftOut].sort((one, other) => (one.path < other.path ? -1 : 1));
  const unpatched = leftOut.length > 0 || wroteOtherFiles(inTree, patched, touched, start);
  return { patch, files, commits, ...(unpatched && { unpatched }) };
}

/** The files of a `setup` count as touched too, but are older than the start's index. */
function wroteOtherFiles(paths: string[], patched: FileChange[], touched: Survey, start: Start): boolean {
  const inPatch = new Set(patched.map(({ path }) => path));
  const startedAt = statSync(start.index).ctimeMs;
  return paths.some((path) => {
    const state = touched.get(path);
    return state?.kind === 'file' && state.ctimeMs > startedAt && !inPatch.has(path);
  });
}

/** A moved file is a removal and an addition, but the lines that it brought along are not new. */
function describe(change: RawChange, section: Buffer, touched: Survey, written: string): FileChange[] {
  return listed(change).map((file) => {
    if (file.change === 'deleted') return file;
    const state = touched.get(file.path);
    if (state?.kind !== 'link') file.added = addedRuns(section.toString());
    if (state?.kind === 'file' && state.size <= LARGEST_CONTENT) {
      const content = readFileSync(join(written, file.path));
      if (!content.includes(0)) file.content = content.toString();
    }
    return file;
  });
}

/** Each commit is three fields: git's own header line, the subject and the body. */
function parseCommits(output: Buffer): Commit[] {
  const fields = fieldsOf(output);
  return Array.from({ length: Math.floor(fields.length / 3) }, (_, at) => ({
    subject: fields[3 * at + 1]!,
    body: fields[3 * at + 2]!.trimEnd(),
  }));
}
