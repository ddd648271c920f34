import { lstatSync, mkdirSync, readlinkSync, type Stats, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { copyFile, copyTree } from './copy.js';
import { relocate } from './relocate.js';
import { reclaimFolder, removeTree, renewFolder } from './remove.js';
import { type Survey, survey } from './walk.js';

interface Layer {
  folder: string;
  listing: Survey;
}

interface Origin {
  layer: string;
  stats: Stats;
}

/** Above this many entries, starting `cp` costs less than doing without it. */
const MANY = 200;

/** A folder that is kept equal to a stack of layers, by copying again only what has changed. */
export class Mirror {
  readonly #placed = new Map<string, { layer: string; signature: string }>();

  /** `relocateFrom` is a path that the layers' files may name, and that must become this copy's `repo`. */
  constructor(
    private readonly folder: string,
    private readonly relocateFrom: string | undefined,
  ) {}

  async restore(layers: Layer[]): Promise<void> {
    const wanted = merge(layers);
    const bottom = layers[0]!;
    if (this.#placed.size === 0) {
      await renewFolder(this.folder);
      if (bottom.listing.size > MANY) await this.#fill(bottom);
    }
    const kept = await this.#removeChanged(wanted);
    let count = 0;
    for (const [path, origin] of wanted) {
      if (kept.has(path)) continue;
      this.#create(path, origin);
      if (++count % MANY === 0) await yieldTurn();
    }
  }

  touchedUnder(prefix: string): Survey {
    const present = survey(this.folder);
    const touched: Survey = new Map();
    for (const path of new Set([...present.keys(), ...this.#placed.keys()])) {
      const stats = present.get(path) ?? null;
      if (path.startsWith(prefix) && !this.#isAsPlaced(path, stats)) touched.set(path.slice(prefix.length), stats);
    }
    return touched;
  }

  async #fill({ folder, listing }: Layer): Promise<void> {
    await copyTree(folder, this.folder);
    for (const [path, stats] of listing) if (stats) this.#settle(path, { layer: folder, stats });
  }

  async #removeChanged(wanted: Map<string, Origin>): Promise<Set<string>> {
    reclaimFolder(this.folder);
    const present = survey(this.folder);
    // What Node cannot name goes with its folder.
    const spoilt = new Set([...present].flatMap(([path, stats]) => (stats ? [] : dirname(path))));
    const kept = new Set(['.']);
    for (const [path, stats] of present) {
      if (!kept.has(dirname(path))) continue;
      const origin = wanted.get(path);
      const sameSource = stats?.isDirectory()
        ? origin?.stats.isDirectory()
        : origin?.layer === this.#placed.get(path)?.layer;
      if (sameSource && this.#isAsPlaced(path, stats) && !spoilt.has(path)) kept.add(path);
      else await removeTree(join(this.folder, path));
    }
    for (const path of this.#placed.keys()) if (!kept.has(path)) this.#placed.delete(path);
    return kept;
  }

  #create(path: string, origin: Origin): void {
    const [source, target] = [join(origin.layer, path), join(this.folder, path)];
    if (origin.stats.isDirectory()) mkdirSync(target, origin.stats.mode | 0o700);
    else if (origin.stats.isSymbolicLink()) symlinkSync(readlinkSync(source), target);
    else if (origin.stats.isFile()) copyFile(source, target, origin.stats);
    else return;
    this.#settle(path, origin);
  }

  #settle(path: string, { layer, stats }: Origin): void {
    const target = join(this.folder, path);
    if (this.relocateFrom) relocate(target, stats.isSymbolicLink(), this.relocateFrom, join(this.folder, 'repo'));
    this.#placed.set(path, { layer, signature: signatureOf(lstatSync(target)) });
  }

  #isAsPlaced(path: string, stats: Stats | null): boolean {
    return stats !== null && this.#placed.get(path)?.signature === signatureOf(stats);
  }
}

/** Parents first. A later layer's entry replaces an earlier one's, and a file or link replaces a whole folder. */
function merge(layers: Layer[]): Map<string, Origin> {
  const merged = new Map<string, Origin>();
  for (const { folder, listing } of layers) {
    for (const [path, stats] of listing) {
      if (stats === null) continue;
      if (!stats.isDirectory() && merged.get(path)?.stats.isDirectory()) {
        for (const below of merged.keys()) if (below.startsWith(`${path}/`)) merged.delete(below);
      }
      merged.set(path, { layer: folder, stats });
    }
  }
  return merged;
}

/** No process can set a file's ctime back. */
function signatureOf(stats: Stats): string {
  return stats.isDirectory() ? `${stats.mode}` : `${stats.mode} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}
