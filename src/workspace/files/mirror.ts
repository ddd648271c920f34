import { mkdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { isWithin } from '../paths.js';
import { copyFile, copyTree } from './copy.js';
import { relocate } from './relocate.js';
import { ensureFolder, removeTree } from './remove.js';
import { type FileState, stateOf, type FileStates, statTree } from './walk.js';

export interface Layer {
  folder: string;
  listing: FileStates;
}

/** Other trials get a turn of the event loop after this many files have been copied. */
const FILES_A_TURN = 200;

/** A mirror is a folder that is kept equal to a stack of layers, by copying again only what has changed. */
export class Mirror {
  /** A folder always comes before its contents here. */
  readonly #placed = new Map<string, FileState & { layer: Layer }>();

  /**
   * `shared` lists the folders that hold dependencies and caches. If the layers' files name the path `relocateFrom`,
   * their copies name this mirror's `repo` instead.
   */
  constructor(
    private readonly folder: string,
    private readonly shared: string[],
    private readonly relocateFrom: string | undefined,
  ) {}

  /** If two layers hold a path, the later one wins. */
  async restore(layers: Layer[]): Promise<void> {
    const layerOf = (path: string): Layer | undefined => layers.findLast(({ listing }) => listing.get(path));
    if (this.#placed.size === 0) await this.#fill(layers[0]!);
    await this.#removeStale(layerOf);
    let count = 0;
    for (const { listing } of layers) {
      for (const path of listing.keys()) {
        if (this.#placed.has(path)) continue;
        const layer = layerOf(path);
        const hasParent = !path.includes('/') || this.#placed.get(dirname(path))?.kind === 'folder';
        if (layer && hasParent) this.#create(path, layer);
        if (++count % FILES_A_TURN === 0) await yieldTurn();
      }
    }
  }

  /** Returns what differs in the repo outside its shared folders, by the path from the repo root. */
  touched(): FileStates {
    const inRepo = [...this.#changes(this.shared)].filter(([path]) => path.startsWith('repo/'));
    return new Map(inRepo.map(([path, state]) => [path.slice('repo/'.length), state]));
  }

  /** A path that is gone, or that Node cannot name, maps to null. */
  #changes(skipped: string[]): FileStates {
    const present = statTree(this.folder, (path) => !skipped.includes(path));
    const changes = new Map([...present].filter(([path, state]) => !this.#isAsPlaced(path, state)));
    for (const path of this.#placed.keys()) {
      if (!present.has(path) && !skipped.some((folder) => isWithin(path, folder))) changes.set(path, null);
    }
    return changes;
  }

  async #fill(layer: Layer): Promise<void> {
    await removeTree(this.folder);
    await copyTree(layer.folder, this.folder);
    for (const [path, state] of layer.listing) if (state) this.#record(path, layer);
  }

  async #removeStale(layerOf: (path: string) => Layer | undefined): Promise<void> {
    ensureFolder(this.folder);
    const stale = new Set<string>();
    for (const [path, state] of this.#changes([])) {
      // A file that Node cannot name can be removed only together with its folder.
      stale.add(path).add(state || this.#placed.has(path) ? path : dirname(path));
    }
    for (const [path, placed] of this.#placed) {
      const layer = layerOf(path);
      const isWanted = placed.kind === 'folder' ? layer?.listing.get(path)?.kind === 'folder' : layer === placed.layer;
      if (!isWanted || stale.has(dirname(path))) stale.add(path);
      if (stale.has(path)) this.#placed.delete(path);
    }
    const outermost = [...stale].filter((path) => path === '.' || !stale.has(dirname(path)));
    const limit = pLimit(16);
    await Promise.all(outermost.map((path) => limit(removeTree, join(this.folder, path))));
    ensureFolder(this.folder);
  }

  #create(path: string, layer: Layer): void {
    const [source, target] = [join(layer.folder, path), join(this.folder, path)];
    const { kind, mode, mtimeMs } = layer.listing.get(path)!;
    if (kind === 'folder') mkdirSync(target, mode | 0o700);
    else if (kind === 'link') symlinkSync(readlinkSync(source), target);
    // Git reads every file again that is dated in the same second as its index, so the index is dated now.
    else if (kind === 'file') copyFile(source, target, path === 'repo/.git/index' ? Date.now() : mtimeMs);
    else return;
    this.#record(path, layer);
  }

  #record(path: string, layer: Layer): void {
    const target = `${this.folder}/${path}`;
    const isLink = layer.listing.get(path)!.kind === 'link';
    if (this.relocateFrom) relocate(target, isLink, this.relocateFrom, `${this.folder}/repo`);
    this.#placed.set(path, Object.assign(stateOf(target), { layer }));
  }

  /** An edit cannot hide from this comparison, because no process can set a file's ctime back. */
  #isAsPlaced(path: string, state: FileState | null): boolean {
    const placed = this.#placed.get(path);
    if (state === null || placed?.mode !== state.mode) return false;
    const { size, mtimeMs, ctimeMs } = placed;
    return state.kind === 'folder' || (size === state.size && mtimeMs === state.mtimeMs && ctimeMs === state.ctimeMs);
  }
}
