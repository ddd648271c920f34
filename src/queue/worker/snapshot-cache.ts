import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { ownGit } from '../../workspace/git.js';
import type { Manifest } from '../../workspace/manifest.js';
import { openSnapshot, readManifest } from '../../workspace/snapshot.js';
import type { Snapshot } from '../../workspace/types.js';
import { decompress } from '../compression.js';
import type { Chunk } from '../messages.js';

type Fetch = (offset: number) => Promise<Chunk>;

/** Fetches each snapshot once, and keeps it by its content hash until a run comes that needs other ones. */
export class SnapshotCache {
  private readonly kept = new Map<string, Snapshot>();
  private readonly oneAtATime = pLimit(1);

  constructor(private readonly folder: string) {}

  get(hash: string, instructionPaths: string[], fetch: Fetch): Promise<Snapshot> {
    return this.oneAtATime(async () => {
      const snapshot = this.kept.get(hash) ?? (await this.download(hash, fetch));
      this.kept.set(hash, snapshot);
      // The hash does not cover the instruction paths, so two runs of one snapshot may name different ones.
      const manifest = readManifest(snapshot.folder);
      if (String(manifest.instructionPaths) !== String(instructionPaths)) {
        writeManifest(snapshot.folder, { ...manifest, instructionPaths });
      }
      return snapshot;
    });
  }

  keepOnly(hashes: readonly string[]): void {
    for (const [hash, { folder }] of this.kept) {
      if (hashes.includes(hash)) continue;
      this.kept.delete(hash);
      rmSync(folder, { recursive: true, force: true });
    }
  }

  private async download(hash: string, fetch: Fetch): Promise<Snapshot> {
    const folder = mkdtempSync(join(this.folder, 'snapshot-'));
    try {
      let offset = 0;
      let chunk: Chunk;
      while ((chunk = await fetch(offset)).data !== undefined) {
        const bytes = await decompress(chunk.data);
        appendFileSync(join(folder, 'tree.pack'), bytes);
        offset += bytes.length;
      }
      if (!chunk.manifest) throw new Error('the snapshot arrived without its manifest.');
      writeManifest(folder, chunk.manifest);
      await indexPack(folder);
      const snapshot = await openSnapshot(folder);
      if (snapshot.wholeHash !== hash) throw new Error('the snapshot that arrived is not the one that the run names.');
      return snapshot;
    } catch (error) {
      rmSync(folder, { recursive: true, force: true });
      throw error;
    }
  }
}

/** Git hashes every object as it builds the index, so a damaged pack cannot match the tree's id. */
async function indexPack(folder: string): Promise<void> {
  const gitDir = join(folder, 'git');
  for (const name of ['objects', 'refs']) mkdirSync(join(gitDir, name), { recursive: true });
  writeFileSync(join(gitDir, 'HEAD'), 'ref: refs/heads/main\n');
  await ownGit(gitDir, ['index-pack', 'tree.pack'], { cwd: folder });
}

function writeManifest(folder: string, manifest: Manifest): void {
  writeFileSync(join(folder, 'snapshot.json'), JSON.stringify(manifest));
}
