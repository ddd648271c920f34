import { posix } from 'node:path';
import ignore from 'ignore';
import { decodeText } from '../text/decode.js';
import { treeOnDisk } from './tree.js';

/** The files and folders of a repo, for looking up the names that rules mention. */
export interface Inventory {
  /** Files that git ignores are left out. */
  paths: string[];
  /** Whether some file or folder has this path, or ends with it: rules often leave out the first folders. */
  has(path: string): boolean;
  /** Whether git would ignore it, whether or not it is there now. */
  ignores(path: string): boolean;
  /** Returns the text of every file whose name matches. */
  textsOf(name: RegExp): Promise<string[]>;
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
  const textsOf = (name: RegExp): Promise<string[]> => {
    const files = tree.paths.filter((path) => name.test(posix.basename(path)) && tree.kindOf(path) === 'file');
    return Promise.all(files.map((path) => tree.read(path).then(decodeText, () => '')));
  };
  const rules = ignore({ allowRelativePaths: true });
  if (tree.kindOf('.gitignore') === 'file') rules.add(decodeText(await tree.read('.gitignore')));
  return {
    paths: tree.paths.filter((path) => !tree.ignored.has(path)),
    has: (path) => endings.has(path.normalize().replace(/^\.?\/|\/$/g, '')),
    ignores: (path) => {
      const plain = path.replace(/^\.?\/|\/$/g, '');
      return (
        plain !== '' &&
        (rules.ignores(plain) || rules.ignores(`${plain}/`) || tree.ignored.has(`${plain}/`) || tree.ignored.has(plain))
      );
    },
    textsOf,
  };
}
