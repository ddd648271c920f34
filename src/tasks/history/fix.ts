import { askCheckout, fieldsOf, incompleteCommits } from '../../checkout.js';
import { isInstructionPath } from '../../instructions/names.js';
import { isOwnMaterial } from '../../workspace/concealed.js';
import { manifestKindOf } from '../dependencies/manifests.js';
import { mayHoldInlineTests, splitInlineTests } from '../grading/inline-tests.js';
import { isTestConfiguration, isTestFile, mayBeTest, testFoldersIn } from '../grading/test-paths.js';

const NOT_CODE =
  /\.(?:md|mdx|rst|txt|adoc|lock)$|(?:^|\/)(?:package-lock\.json|pnpm-lock\.yaml|go\.sum|pom\.xml)$|^\.github\//;

/** A commit, split into its tests and the rest. */
export interface Fix {
  id: string;
  parent: string;
  subject: string;
  body: string;
  tree: string[];
  tests: ChangedFile[];
  /** The commit changes the tests that lie inside these files of the solution. */
  inlineTests: string[];
  solution: ChangedFile[];
  /** The part of the solution that is neither prose, a manifest nor a lock file. */
  code: ChangedFile[];
}

export interface ChangedFile {
  path: string;
  isNew: boolean;
  isDeleted: boolean;
  mode: string;
  lines: number;
}

/** Returns the fix in a commit, or the reason why there is none. A merge is compared with its first parent. */
export async function readFix(root: string, id: string): Promise<Fix | { unfit: string }> {
  const shape = ['-1', '--no-show-signature', '--encoding=UTF-8', '-z', '--format=%P%x00%s%x00%b'];
  const [parents = '', subject = '', body = ''] = fieldsOf(await askCheckout(root, ['log', ...shape, id, '--']));
  const [parent] = parents.split(' ');
  if (!parent) return { unfit: 'it has no parent in this clone' };
  if ((await incompleteCommits(root, [parent, id])).size > 0)
    return { unfit: 'this partial clone lacks some of its files' };

  const files = (await changedFiles(root, parent, id)).filter(
    ({ path }) => !isInstructionPath(path) && !isOwnMaterial(path),
  );
  const tree = fieldsOf(await askCheckout(root, ['ls-tree', '-r', '-z', '--name-only', id]));
  const isInTestFolder = testFoldersIn(tree);
  const isTest = ({ path }: ChangedFile): boolean => isTestFile(path) || isInTestFolder(path) || mayBeTest(path);
  const tests = files.filter((file) => isTest(file) || isTestConfiguration(file.path));
  const solution = files.filter((file) => !tests.includes(file));
  const inlineTests: string[] = [];
  const code: ChangedFile[] = [];
  for (const file of solution.filter(({ path }) => !NOT_CODE.test(path) && !manifestKindOf(path))) {
    const changes = await changedParts(root, parent, id, file.path);
    if (changes.tests) inlineTests.push(file.path);
    if (changes.code) code.push(file);
  }
  const odd = files.find(({ mode, isDeleted }) => !isDeleted && !mode.startsWith('100'));
  if (inlineTests.length === 0 && !tests.some((file) => isTest(file) && !file.isDeleted))
    return { unfit: 'it adds or changes no test' };
  if (code.length === 0) return { unfit: 'it changes no code besides tests' };
  if (odd) return { unfit: `it changes ${odd.path}, which is a link or a submodule` };
  return { id, parent, subject, body, tree, tests, inlineTests, solution, code };
}

async function changedParts(
  root: string,
  parent: string,
  id: string,
  path: string,
): Promise<Record<'code' | 'tests', boolean>> {
  if (!mayHoldInlineTests(path)) return { code: true, tests: false };
  const before = splitInlineTests(await fileAt(root, parent, path));
  const after = splitInlineTests(await fileAt(root, id, path));
  return { code: before.code !== after.code, tests: after.tests !== '' && before.tests !== after.tests };
}

export function fileAt(root: string, commit: string, path: string): Promise<Buffer | undefined> {
  return askCheckout(root, ['cat-file', 'blob', `${commit}:${path}`]).catch(() => undefined);
}

/** Git lists a status and a path for each file, and then the line counts of each. */
async function changedFiles(root: string, parent: string, id: string): Promise<ChangedFile[]> {
  const fields = fieldsOf(
    await askCheckout(root, ['diff-tree', '-r', '-z', '--no-renames', '--raw', '--numstat', parent, id]),
  );
  const count = fields.length / 3;
  return fields.slice(2 * count).map((counts, index) => {
    const [, mode = '', , , status] = fields[2 * index]!.split(' ');
    const [added, removed] = counts.split('\t', 2).map((lines) => Number(lines) || 0);
    return {
      path: fields[2 * index + 1]!,
      isNew: status === 'A',
      isDeleted: status === 'D',
      mode,
      lines: added! + removed!,
    };
  });
}
