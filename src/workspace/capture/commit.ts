import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { askCheckout, fieldsOf } from '../../checkout.js';
import { UserError } from '../../errors.js';
import { splitBlobs } from '../git.js';
import type { Entry } from './entry.js';

const BATCH_BYTES = 16 * 2 ** 20;
const LACKING = 'Files whose content this clone lacks are left out of trials that start from a commit.';

interface Blob {
  id: string;
  size: number;
}

export async function resolveCommit(root: string, revision: string): Promise<string> {
  const id = await commitIdOf(root, revision);
  if (id !== undefined) return id;
  throw new UserError(
    `The commit ${revision} is not in this repository.`,
    'Fetch it; in a shallow clone, with "git fetch --unshallow".',
  );
}

export function commitIdOf(root: string, revision: string): Promise<string | undefined> {
  return askCheckout(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`]).then(
    (output) => output.toString().trim(),
    () => undefined,
  );
}

/** Lists the files of a commit and its submodules, as git stores them. The blobs in `stored` must not be read. */
export async function filesAtCommit(
  root: string,
  commit: string,
  warnings: string[],
  stored: ReadonlySet<string> = new Set(),
  prefix = '',
): Promise<Entry[]> {
  const entries: Entry[] = [];
  const readerOf = batchedReader(root, stored);
  const listed = fieldsOf(await askCheckout(root, ['ls-tree', '-r', '-z', commit])).map((line) => {
    const [mode, , id = ''] = line.slice(0, line.indexOf('\t')).split(' ');
    return { mode, id, name: line.slice(line.indexOf('\t') + 1) };
  });
  const sizes = await sizesOfObjects(root, commit);
  for (const { mode, id, name } of listed) {
    const size = sizes.get(id);
    const path = prefix + name;
    if (mode === '160000') {
      const submodule = join(root, name);
      if (existsSync(join(submodule, '.git')) && (await commitIdOf(submodule, id))) {
        for (const entry of await filesAtCommit(submodule, id, warnings, stored, `${path}/`)) entries.push(entry);
      } else {
        warnings.push(`The submodule ${path} is empty in trials: its commit ${id.slice(0, 12)} is not fetched.`);
      }
    } else if (size === undefined) {
      if (!warnings.includes(LACKING)) warnings.push(LACKING);
    } else if (mode === '120000') {
      entries.push({ kind: 'link', path, target: (await askCheckout(root, ['cat-file', 'blob', id])).toString() });
    } else {
      const read = readerOf({ id, size });
      entries.push({ kind: 'file', path, executable: mode === '100755', blob: id, read });
    }
  }
  return entries;
}

/** A sparse, partial clone lacks the files outside its folders, and git fails if it is asked for the size of one. */
async function sizesOfObjects(root: string, commit: string): Promise<Map<string, number>> {
  const list = ['rev-list', '--objects', '--no-object-names', '--missing=allow-any', `${commit}^{tree}`, '--'];
  const present = String(await askCheckout(root, list));
  const sizes = String(await askCheckout(root, ['cat-file', '--batch-check=%(objectname) %(objectsize)'], present));
  return new Map([...sizes.matchAll(/^(\w+) (\d+)$/gm)].map(([, id, size]) => [id!, Number(size)]));
}

/** Blobs are read in the order in which they were listed, so one git call serves many, and one batch is in memory. */
function batchedReader(root: string, stored: ReadonlySet<string>): (blob: Blob) => () => Promise<Buffer> {
  let filling = { blobs: [] as Blob[], bytes: 0 };
  let loaded = new Map<string, Buffer>();
  return (blob) => {
    if (filling.bytes > BATCH_BYTES) filling = { blobs: [], bytes: 0 };
    const { blobs } = filling;
    blobs.push(blob);
    filling.bytes += blob.size;
    return async () => {
      if (!loaded.has(blob.id))
        loaded = await readBlobs(
          root,
          blobs.filter(({ id }) => !stored.has(id)),
        );
      return loaded.get(blob.id)!;
    };
  };
}

async function readBlobs(root: string, blobs: Blob[]): Promise<Map<string, Buffer>> {
  const output = await askCheckout(root, ['cat-file', '--batch'], blobs.map(({ id }) => `${id}\n`).join(''));
  return new Map(splitBlobs(output, blobs).map((content, index) => [blobs[index]!.id, content]));
}
