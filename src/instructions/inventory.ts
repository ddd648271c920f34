import { posix } from 'node:path';
import ignore from 'ignore';
import { decodeText } from '../text/decode.js';
import { treeOnDisk } from './tree.js';

/** The files and folders of a repo, for looking up the names that rules mention. */
export interface Inventory {
  root: string;
  /** Files that git ignores are left out. */
  paths: string[];
  /** Whether some file or folder has this path, or ends with it: rules often leave out the first folders. */
  has(path: string): boolean;
  /** Whether git would ignore it, whether or not it is there now. */
  ignores(path: string): boolean;
  /** Returns the text of every file whose name matches. */
  textsOf(name: RegExp): Promise<string[]>;
  /** Returns those texts by their paths. */
  filesNamed(name: RegExp): Promise<Map<string, string>>;
}

export async function takeInventory(root: string): Promise<Inventory> {
  const tree = await treeOnDisk(root);
  const endings = new Set<string>();
  for (const path of [...tree.paths, ...tree.ignored]) {
    for (
      let prefix = path.replace(/\/$/, '');
      prefix !== '.' && prefix !== '' && !endings.has(`/${prefix}`);
      prefix = posix.dirname(prefix)
    ) {
      endings.add(`/${prefix}`);
      prefix
        .normalize()
        .split('/')
        .forEach((_, start, names) => endings.add(names.slice(start).join('/')));
    }
  }
  const filesNamed = async (name: RegExp): Promise<Map<string, string>> => {
    const files = new Map<string, string>();
    for (const path of tree.paths.filter((one) => name.test(posix.basename(one)) && tree.kindOf(one) === 'file')) {
      files.set(path, await tree.read(path).then(decodeText, () => ''));
    }
    return files;
  };
  const ignoreFiles = [...(await filesNamed(/^\.gitignore$/))].map(([path, text]) => ({
    folder: path.replace(/\.gitignore$/, ''),
    rules: ignore({ allowRelativePaths: true }).add(text),
  }));
  const matchesIgnoreFile = (path: string): boolean =>
    ignoreFiles.some(
      ({ folder, rules }) => path.startsWith(folder) && path !== folder && rules.ignores(path.slice(folder.length)),
    );
  return {
    root,
    paths: tree.paths.filter((path) => !tree.ignored.has(path)),
    has: (path) => endings.has(path.normalize().replace(/^\.?\/|\/$/g, '')),
    ignores: (path) => {
      const plain = path.replace(/^\.?\/|\/$/g, '');
      return plain !== '' && [plain, `${plain}/`].some((one) => matchesIgnoreFile(one) || tree.ignored.has(one));
    },
    textsOf: async (name) => [...(await filesNamed(name)).values()],
    filesNamed,
  };
}
