import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Document } from 'yaml';
import { decodeText } from '../../text/decode.js';
import { inertLine } from '../../text/terminal.js';
import { assertTreePath } from '../../workspace/paths.js';
import { newDependencies } from '../dependencies/changes.js';
import { manifestKindOf } from '../dependencies/manifests.js';
import type { TaskFile } from '../schema.js';
import { type ChangedFile, type Fix, fileAt } from './fix.js';

const SIZES = [
  { level: 'L1', files: 1, lines: 40, minutes: 15 },
  { level: 'L2', files: 3, lines: 150, minutes: 20 },
  { level: 'L3', files: Infinity, lines: Infinity, minutes: 30 },
];
const TRAILER = /^(?:[\w-]+-(?:by|id)|closes|fixes|refs?|resolves):? +(?:#|http|.*<.*@|I[\da-f]{40}).*$/gim;

export function linesOf({ code }: Fix): number {
  return code.reduce((sum, { lines }) => sum + lines, 0);
}

export function slugOf(fix: Fix): string {
  const words = withoutFileNames(fix.subject, fix)
    .toLowerCase()
    .replace(/\(#\d+\)/g, '')
    .match(/[\p{L}\p{N}]+/gu) ?? ['fix'];
  return [...words.slice(0, 6).join('-')].slice(0, 48).join('').replace(/-$/, '');
}

export async function describeFix(root: string, fix: Fix, id: string): Promise<Omit<TaskFile, 'success_criteria'>> {
  const size = SIZES.find(({ files, lines }) => fix.code.length <= files && linesOf(fix) <= lines)!;
  const textAt = (commit: string, path: string): Promise<string | undefined> =>
    fileAt(root, commit, path).then((bytes) => bytes && decodeText(bytes));
  const manifests = fix.solution.filter(({ path }) => manifestKindOf(path));
  const edits = manifests.map(async ({ path }) => ({
    path,
    before: await textAt(fix.parent, path),
    after: await textAt(fix.id, path),
  }));
  const addsDependencies = newDependencies(await Promise.all(edits)).length > 0;
  const deleted = (files: ChangedFile[]): string[] =>
    files.filter(({ isDeleted }) => isDeleted).map(({ path }) => path);
  const removes = { hidden: deleted(fix.tests), solution: deleted(fix.solution) };
  const paragraphs = [fix.subject, ...fix.body.replace(TRAILER, '').split(/\n\s*\n/)];
  return {
    task_id: id,
    difficulty: size.level,
    base: fix.parent,
    requirements: paragraphs.map((paragraph) => withoutFileNames(paragraph, fix).trim()).filter(Boolean),
    allow_new_deps: addsDependencies,
    allow_network: addsDependencies,
    time_budget_min: size.minutes,
    ...(removes.hidden.length + removes.solution.length > 0 && { removes }),
  };
}

/** Finding the place to fix is part of the task. A new file keeps its name, since the tests may import it. */
function withoutFileNames(text: string, { code }: Fix): string {
  const paths = code.filter(({ isNew }) => !isNew).map(({ path }) => `/${path}`);
  return text.replace(/(`?)(?:\.\/)?((?:[\w.@-]+\/)*[\w.-]+\.\w+)(?::\d+)*\1/g, (whole, _, name: string) =>
    paths.some((path) => path.endsWith(`/${name}`)) ? 'the code' : whole,
  );
}

export async function writeLayers(root: string, fix: Fix, folder: string): Promise<void> {
  for (const [layer, files] of Object.entries({ hidden: fix.tests, solution: fix.solution })) {
    for (const { path, mode } of files.filter(({ isDeleted }) => !isDeleted)) {
      assertTreePath(path);
      const file = join(folder, layer, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, (await fileAt(root, fix.id, path))!, { mode: mode === '100755' ? 0o755 : 0o644 });
    }
  }
}

/** `fixes` are the tests that the commit makes pass. They are written as comments, which no agent sees. */
export function writeTaskFile(folder: string, spec: TaskFile, fix: Fix, fixes: string[] = []): void {
  const document = new Document(spec);
  document.commentBefore = [
    ` Made from commit ${fix.id}.`,
    ' An agent sees only the requirements. Make sure that they state all that these tests check:',
    ...fixes.slice(0, 50).map((name) => `   ${inertLine(name)}`),
  ].join('\n');
  writeFileSync(join(folder, 'task.yaml'), document.toString({ lineWidth: 0 }));
}
