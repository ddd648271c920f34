import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitRecord, ownGit } from '../git.js';
import type { Entry } from './entry.js';

const CHUNK_BYTES = 2 ** 20;

/** Stores the entries byte for byte, as one pack in a new git directory, and returns the id of their tree. */
export async function writePack(gitDir: string, entries: Entry[]): Promise<string> {
  for (const folder of ['objects', 'refs']) mkdirSync(join(gitDir, folder), { recursive: true });
  writeFileSync(join(gitDir, 'HEAD'), 'ref: refs/heads/main\n');
  const onePack = ['-c', 'fastimport.unpackLimit=0'];
  const listing = await ownGit(gitDir, [...onePack, 'fast-import', '--quiet', '--done', '--depth=0'], {
    input: importStream(entries),
  });
  return /[0-9a-f]{40}/.exec(listing)![0];
}

async function* importStream(entries: Entry[]): AsyncIterable<string | Buffer> {
  yield commitRecord('refs/heads/main', 'Initial commit');
  let pending: Buffer[] = [];
  let bytes = 0;
  for (const entry of entries) {
    const content = entry.kind === 'link' ? Buffer.from(entry.target) : await entry.read();
    const mode = entry.kind === 'link' ? '120000' : entry.executable ? '100755' : '100644';
    pending.push(Buffer.from(`M ${mode} inline ${quote(entry.path)}\ndata ${content.length}\n`), content);
    bytes += content.length;
    if (bytes < CHUNK_BYTES) continue;
    yield Buffer.concat(pending);
    pending = [];
    bytes = 0;
  }
  yield Buffer.concat([...pending, Buffer.from('ls ""\n\ndone\n')]);
}

function quote(path: string): string {
  return `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}
