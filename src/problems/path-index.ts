import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { entriesOf } from '../folder-entries.js';
import type { Inventory } from '../instructions/inventory.js';
import { isForeignPath } from '../instructions/names.js';
import { kindOnDisk } from '../instructions/tree.js';
import { groupBy } from '../text/group-by.js';
import { nearMiss } from '../text/nearest.js';
import { foldersAbove } from '../workspace/paths.js';

export const SOURCE_CODE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|cs|php|exs?|dart|c|h|cpp|vue|svelte|astro|sh)$/;
/** Builds and tools make these folders, whether or not the repo ignores them. */
const BUILD_OUTPUT =
  /(?:^|\/)(?:dist|build|out|target|coverage|tmp|temp|logs?|\.?cache|\.?venv|__pycache__|\.next)(?:\/|$)/;
/** Each user may make these for themselves. */
const PERSONAL_SETTINGS = /(?:^|\/)\.(?!github)[\w-]+\/(?:settings|mcp|launch)\.json$|\.local\.\w+$/;

/** Looks up paths as people write them: from the root, from a folder nearby, or without their first folders. */
export class PathIndex {
  readonly files: readonly string[];
  private readonly byName: Map<string, string[]>;
  private readonly byStem: Map<string, string[]>;

  constructor(private readonly inventory: Inventory) {
    this.files = inventory.paths;
    const all = [...this.files, ...new Set(this.files.flatMap(foldersAbove))];
    this.byName = groupBy(all, (path) => posix.basename(path));
    this.byStem = groupBy(this.files, stemOf);
  }

  /** Whether something is on disk at this path from the root. */
  isAt(path: string): boolean {
    return existsSync(join(this.inventory.root, path));
  }

  /** Lists the files and folders whose path is this one, or ends with it. */
  endingIn(path: string): string[] {
    return (this.byName.get(posix.basename(path)) ?? []).filter((one) => `/${one}`.endsWith(`/${path}`));
  }

  /** Whether the path leads to a file or folder. Like an import, it may lack its extension or end in `.js`. */
  has(written: string, from: readonly string[]): boolean {
    const path = withoutDots(written);
    if (this.inventory.has(path) || from.some((folder) => this.isAt(posix.join(folder, written)))) return true;
    const module = path.replace(/\.[cm]?jsx?$/, '');
    const extension = module === path ? /^\.\w+$/ : /^\.[cm]?tsx?$/;
    return (this.byStem.get(posix.basename(module)) ?? []).some(
      (file) => extension.test(posix.extname(file)) && `/${file}`.endsWith(`/${module}${posix.extname(file)}`),
    );
  }

  /** Whether the path could be right although a checkout lacks it: it is ignored, built, or lies in another repo. */
  mayLieElsewhere(written: string, from: readonly string[]): boolean {
    const path = withoutDots(written);
    if (BUILD_OUTPUT.test(path) || PERSONAL_SETTINGS.test(path) || isForeignPath(`${path}/`)) return true;
    // `[id]` is a real folder in some web frameworks, and a placeholder everywhere else.
    if (path.split('/').some((name) => name.includes('[') && !this.byName.has(name))) return true;
    if (posix.join(from[0]!, written).startsWith('..')) return true;
    const holders = this.endingIn(path.split('/')[0]!).slice(0, 50).map(posix.dirname);
    return [...from.map((folder) => posix.join(folder, written)), ...holders.map((folder) => posix.join(folder, path))]
      .filter((place) => !place.startsWith('..'))
      .some((place) => this.inventory.ignores(place) || foldersAbove(place).some((folder) => this.isOpaque(folder)));
  }

  /** Returns the one file or folder that most likely took the place of a missing one. */
  successorOf(written: string): string | undefined {
    const path = withoutDots(written);
    const [folder, name] = [posix.dirname(path), posix.basename(path)];
    const folders = folder === '.' ? ['.'] : this.endingIn(folder);
    const beside = folders.length === 1 ? entriesOf(join(this.inventory.root, folders[0]!)).map((one) => one.name) : [];
    // A dot in a folder's name starts no extension.
    const stem = written.endsWith('/') ? (whole: string) => whole : stemOf;
    const renamed = beside.filter((other) => stem(other).toLowerCase() === stem(name).toLowerCase());
    if (renamed.length === 1) return posix.join(folders[0]!, renamed[0]!);
    for (let ending = path; ending.includes('/');) {
      ending = ending.slice(ending.indexOf('/') + 1);
      const moved = this.endingIn(ending);
      if (moved.length > 0) return moved.length === 1 && isNearby(moved[0]!, folder) ? moved[0] : undefined;
    }
    const misspelt = nearMiss(stem(name), beside.map(stem));
    return (
      misspelt &&
      posix.join(
        folders[0]!,
        beside.find((other) => stem(other) === misspelt)!,
      )
    );
  }

  /** A submodule that is not checked out is an empty folder, and a link may lead anywhere. */
  private isOpaque(folder: string): boolean {
    const onDisk = join(this.inventory.root, folder);
    const kind = kindOnDisk(onDisk);
    return kind === 'link' ? !existsSync(onDisk) : kind === 'folder' && entriesOf(onDisk).length === 0;
  }
}

/** Returns the folders that a file's relative paths may start from, nearest first. */
export function foldersOf(file: string): string[] {
  return [...foldersAbove(file).reverse(), '.'];
}

export function withoutDots(path: string): string {
  return posix.normalize(path).replace(/^(?:\.{0,2}\/)+|\/$/g, '');
}

/** A file of the same name in an unrelated folder is some other file. */
function isNearby(path: string, folder: string): boolean {
  const names = path.split('/');
  return folder.split('/').filter((name) => !names.includes(name)).length <= 1;
}

function stemOf(path: string): string {
  return posix.parse(path).name;
}
