import { mkdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { foldersAbove } from '../paths.js';
import { copyFile, copyTree } from './copy.js';
import { relocate } from './relocate.js';
import { emptyFolder, reclaimFolder, removeTree } from './remove.js';
import { type FileState, stateOf, type Survey, survey } from './walk.js';

export interface Layer {
  folder: string;
  listing: Survey;
}

/** Above this many entries, starting `cp` costs less than doing without it. */
const MANY = 200;

/** A folder that is kept equal to a stack of layers, by copying again only what has changed. */
export class Mirror {
  readonly #placed = new Map<string, FileState & { layer: Layer }>();

  /** `relocateFrom` is a path that the layers' files may name, and that must become this copy's `repo`. */
  constructor(
    private readonly folder: string,
    private readonly relocateFrom: string | undefined,
  ) {}

  /** Of two layers that hold a path, the later counts. */
  async restore(layers: Layer[]): Promise<void> {
    const topFirst = layers.toReversed();
    const layerOf = (path: string): Layer | undefined => topFirst.find(({ listing }) => listing.get(path));
    if (this.#placed.size === 0) await this.#fill(layers[0]!);
    await this.#removeChanged(layerOf);
    let count = 0;
    for (const { listing } of layers) {
      for (const path of listing.keys()) {
        if (this.#placed.has(path)) continue;
        const layer = layerOf(path);
        if (layer && (!path.includes('/') || this.#placed.get(dirname(path))?.kind === 'folder')) {
          this.#create(path, layer);
        }
        if (++count % MANY === 0) await yieldTurn();
      }
    }
  }

  /** What differs under `repo`, by its path from there. It does not look into what `wanted` refuses. */
  touched(wanted: (path: string) => boolean): Survey {
    const present = survey(this.folder, wanted);
    const touched: Survey = new Map();
    const note = (path: string, state: FileState | null): unknown =>
      path.startsWith('repo/') && touched.set(path.slice('repo/'.length), state);
    for (const [path, state] of present) if (!this.#isAsPlaced(path, state)) note(path, state);
    for (const path of this.#placed.keys()) {
      if (!present.has(path) && foldersAbove(`${path}/`).every(wanted)) note(path, null);
    }
    return touched;
  }

  async #fill(layer: Layer): Promise<void> {
    await emptyFolder(this.folder);
    if (layer.listing.size <= MANY) return;
    await copyTree(layer.folder, this.folder);
    for (const [path, state] of layer.listing) if (state) this.#settle(path, layer);
  }

  async #removeChanged(layerOf: (path: string) => Layer | undefined): Promise<void> {
    reclaimFolder(this.folder);
    const present = survey(this.folder);
    // What Node cannot name goes with its folder.
    const spoilt = new Set<string>();
    for (const [path, state] of present) if (state === null) spoilt.add(dirname(path));
    const gone = new Set<string>();
    const removals: string[] = [];
    for (const [path, state] of present) {
      const layer = layerOf(path);
      const isWanted =
        state?.kind === 'folder'
          ? layer?.listing.get(path)?.kind === 'folder'
          : layer === this.#placed.get(path)?.layer;
      const isOrphan = gone.size > 0 && gone.has(dirname(path));
      if (!isOrphan && isWanted && this.#isAsPlaced(path, state) && !spoilt.has(path)) continue;
      gone.add(path);
      if (!isOrphan) removals.push(join(this.folder, path));
    }
    while (removals.length > 0) await Promise.all(removals.splice(0, 16).map(removeTree));
    for (const path of this.#placed.keys()) if (gone.has(path) || !present.has(path)) this.#placed.delete(path);
  }

  #create(path: string, layer: Layer): void {
    const [source, target] = [join(layer.folder, path), join(this.folder, path)];
    const { kind, mode, mtimeMs } = layer.listing.get(path)!;
    if (kind === 'folder') mkdirSync(target, mode | 0o700);
    else if (kind === 'link') symlinkSync(readlinkSync(source), target);
    else if (kind === 'file') copyFile(source, target, mtimeMs);
    else return;
    this.#settle(path, layer);
  }

  #settle(path: string, layer: Layer): void {
    const target = `${this.folder}/${path}`;
    const isLink = layer.listing.get(path)!.kind === 'link';
    if (this.relocateFrom) relocate(target, isLink, this.relocateFrom, `${this.folder}/repo`);
    this.#placed.set(path, Object.assign(stateOf(target), { layer }));
  }

  /** No process can set a file's ctime back. */
  #isAsPlaced(path: string, state: FileState | null): boolean {
    const placed = this.#placed.get(path);
    if (state === null || placed?.mode !== state.mode) return false;
    const { size, mtimeMs, ctimeMs } = placed;
    return state.kind === 'folder' || (size === state.size && mtimeMs === state.mtimeMs && ctimeMs === state.ctimeMs);
  }
}
