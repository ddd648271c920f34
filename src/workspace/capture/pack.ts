import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitRecord, ownGit } from '../git.js';
import type { Entry } from './entry.js';

const CHUNK_BYTES = 2 ** 20;

/** Lists the files of a tree. The pack has the blobs in `stored` already, and their entries are not read. */
export type TreeSource = (stored: ReadonlySet<string>) => Entry[] | Promise<Entry[]>;

/** Stores the trees byte for byte, as one pack in a new git directory that has each blob once. Returns their ids. */
export async function writePack(gitDir: string, trees: TreeSource[]): Promise<string[]> {
  for (const folder of ['objects', 'refs']) mkdirSync(join(gitDir, folder), { recursive: true });
  writeFileSync(join(gitDir, 'HEAD'), 'ref: refs/heads/main\n');
  const onePack = ['-c', 'fastimport.unpackLimit=0'];
  const listing = await ownGit(gitDir, [...onePack, 'fast-import', '--quiet', '--done', '--depth=0'], {
    input: importStream(trees),
  });
  return listing.match(/[0-9a-f]{40}/g)!;
}

async function* importStream(trees: TreeSource[]): AsyncIterable<string | Buffer> {
  const stored = new Set<string>();
  for (const [index, list] of trees.entries()) {
    yield commitRecord(`refs/heads/tree-${index}`, 'Initial commit');
    yield* fileRecords(await list(stored), index < trees.length - 1, stored);
  }
  yield 'done\n';
}

async function* fileRecords(entries: Entry[], isFollowed: boolean, stored: Set<string>): AsyncIterable<Buffer> {
  let pending: Buffer[] = [];
  let bytes = 0;
  for (const entry of entries) {
    const mode = entry.kind === 'link' ? '120000' : entry.executable ? '100755' : '100644';
    if (entry.kind === 'file' && entry.blob && stored.has(entry.blob)) {
      pending.push(Buffer.from(`M ${mode} ${entry.blob} ${quote(entry.path)}\n`));
      continue;
    }
    const content = entry.kind === 'link' ? Buffer.from(entry.target) : await entry.read();
    if (isFollowed) stored.add(createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex'));
    pending.push(Buffer.from(`M ${mode} inline ${quote(entry.path)}\ndata ${content.length}\n`), content);
    bytes += content.length;
    if (bytes < CHUNK_BYTES) continue;
    yield Buffer.concat(pending);
    pending = [];
    bytes = 0;
  }
  yield Buffer.concat([...pending, Buffer.from('ls ""\n\n')]);
}

function quote(path: string): string {
  return `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}
