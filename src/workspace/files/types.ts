import type { Binding } from '../isolation/types.js';
import type { ArmLayer, Layers } from './layers.js';
import type { FileStates } from './walk.js';

/** A share is an ignored folder of the repo, or a toolchain's cache, of which each trial gets a private version. */
export interface Share {
  source: string;
  /** This is its path in a layer, such as `repo/node_modules` or `caches/cargo/registry`. */
  path: string;
  target: string;
}

/** A view is the set of files that one workspace's processes see. */
export interface View {
  /** Processes see the repo root at this path. */
  root: string;
  bindings: Binding[];
  env: Record<string, string>;
  /** The harness finds the repo's changed files in this folder. */
  written: string;
}

export interface TrialView extends View {
  /**
   * Lists the repo's paths that may differ from the layers, except in shared folders. A removed path is listed, but not
   * as a regular file.
   */
  touched(): FileStates;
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

/** A store gives each trial writable files, and discards its changes afterwards. */
export interface Store {
  /** Every later trial starts with the changes that are made through this view. */
  baseView(): View;
  /** Lists the folders that hold what was written through `baseView()`, each with its path in a layer. */
  baseFolders(): { folder: string; path: string }[];
  /** Makes a clean view in the folder, which may still hold what an earlier trial left. */
  openView(containerFolder: string, arm: ArmLayer): Promise<TrialView>;
}

export interface Cache {
  kind: CacheKind;
  /** A sandbox that mounts shows the cache at the same path, because build tools store it. */
  folder: string;
  shares: Share[];
  settings?: Share;
}

export interface CacheKind {
  name: string;
  /** The repo uses the toolchain if it has a file with one of these names. */
  markers: string[];
  /** This variable names the cache's folder, both on this machine and in a trial. */
  variable: string;
  /** This text goes before the folder in the variable's value. */
  prefix?: string;
  /** These paths start at HOME. */
  defaults: string[];
  /** If the folder also holds logins or logs, a trial gets only these parts of it. */
  parts?: string[];
  /** This file says where the dependencies came from. A trial gets it unless it holds a secret. */
  settings?: string;
  /** Builds fail without this cache. Other caches only save downloads, and are not worth copying. */
  essential?: true;
}
