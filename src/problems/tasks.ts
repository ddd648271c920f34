import { posix } from 'node:path';
import type { Inventory } from '../instructions/inventory.js';
import { parseJsonWithComments } from '../text/json-with-comments.js';

/** A package.json, makefile or justfile. */
export interface TaskFile {
  path: string;
  folder: string;
  names: string[];
  /** It may define more tasks than it names, by a pattern, a variable or a file that is not here. */
  isOpen: boolean;
}

export interface Package extends TaskFile {
  name?: string;
  dependencies: string[];
}

export interface Tasks {
  packages: Package[];
  make: TaskFile[];
  just: TaskFile[];
}

export async function readTasks(repo: Inventory): Promise<Tasks> {
  const read = async <T>(name: RegExp, parse: (text: string) => T): Promise<(T & { path: string; folder: string })[]> =>
    [...(await repo.filesNamed(name))].map(([path, text]) => ({ path, folder: posix.dirname(path), ...parse(text) }));
  return {
    packages: await read(/^package\.(?:json5?|yaml)$/, packageIn),
    make: await read(/^(?:GNU)?makefile|\.(?:mk|mak|make)$|^CMakeLists\.txt$|^configure(?:\.ac)?$/i, (text) =>
      targetsIn(text, repo),
    ),
    just: await read(/justfile$|\.just$/i, recipesIn),
  };
}

function packageIn(text: string): Omit<Package, 'path' | 'folder'> {
  try {
    const fields = parseJsonWithComments(text) as Record<string, object | undefined>;
    const keysOf = (field: string): string[] => Object.keys(fields[field] ?? {});
    const dependencies = ['dependencies', 'devDependencies', 'optionalDependencies', 'bin'].flatMap(keysOf);
    return {
      name: typeof fields.name === 'string' ? fields.name : undefined,
      names: keysOf('scripts'),
      dependencies,
      isOpen: false,
    };
  } catch {
    return { names: [], dependencies: [], isOpen: true };
  }
}

function targetsIn(text: string, repo: Inventory): Pick<TaskFile, 'names' | 'isOpen'> {
  const lines = text.replaceAll('\\\n', ' ').split('\n');
  const targets = lines.flatMap((line) => /^ *([^\s#:=][^#:=]*):(?!:?=)/.exec(line)?.[1]!.trim().split(/\s+/) ?? []);
  const included = lines.flatMap((line) => /^[-s]?include\s+(\S+)/.exec(line)?.[1] ?? []);
  const isElsewhere = (path: string): boolean => !/env|\.d\b/i.test(path) && !repo.has(posix.basename(path));
  return {
    names: targets,
    isOpen: included.some(isElsewhere) || /^cmake_minimum|^AC_INIT|^#!.*sh\b|\$\(eval |^\.DEFAULT:/m.test(text),
  };
}

function recipesIn(text: string): Pick<TaskFile, 'names' | 'isOpen'> {
  const names = [...text.matchAll(/^(?:(?:alias|mod\??) +([\w-]+)|@?([\w-]+)(?= .*:(?!=)|:(?!=)))/gm)];
  return { names: names.map(([, alias, recipe]) => (alias ?? recipe)!), isOpen: /^import\?|^set fallback/m.test(text) };
}
