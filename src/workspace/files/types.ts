import type { Binding } from '../isolation/types.js';
import type { Cache } from './caches.js';
import type { ArmLayer, Layers } from './layers.js';
import type { Survey } from './walk.js';

/** A folder of this machine that trials get as their own: an ignored one of the repo, or a toolchain's cache. */
export interface Share {
  source: string;
  /** Its place in a layer: `repo/node_modules`, `caches/cargo/registry`. */
  path: string;
  /** Where a sandbox mounts it. */
  target: string;
}

/** The files of one workspace. */
export interface View {
  /** The repo root as its processes see it. */
  root: string;
  bindings: Binding[];
  /** Tells the toolchains where their caches are. */
  env: Record<string, string>;
  /** The harness's path to the folder in which changed files of the repo lie. */
  written: string;
}

export interface TrialView extends View {
  /** What may differ from the layers, from the repo root, outside shared folders. A removed path is there, but not as a regular file. */
  touched(): Survey;
  /** If true, `written` holds the whole repo. On an overlay it holds only what has changed. */
  isCopy: boolean;
}

export interface StoreRequest {
  layers: Layers;
  shares: Share[];
  caches: Cache[];
  scratch: string;
  /** If true, the sandbox can show a folder at another path, and it shows the repo at `root`. */
  mounted: boolean;
  root: string;
  /** Files in shared folders may name the repo by any of these paths. */
  origins: string[];
}

/** A way to give each trial writable files that are thrown away. */
export interface Store {
  /** A view whose changes every later trial starts from. */
  stage(): View;
  /** The harness's paths to what processes have written through `stage()`. */
  staged(): { folder: string; path: string }[];
  /** Lays out a clean view in a folder, which may hold what an earlier trial left. */
  lay(slot: string, arm: ArmLayer): Promise<TrialView>;
}
