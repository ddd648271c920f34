import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { isInstructionPath, originalOf } from '../../instructions/names.js';
import { isOwnMaterial, TASK_ANSWERS } from '../concealed.js';
import { foldersAbove, isWithin, realPathOf } from '../paths.js';
import type { Entry } from './entry.js';

interface Selection {
  root: string;
  hide: readonly string[];
  instructionPaths: readonly string[];
  warnings: string[];
}

/** Keeps the entries that a trial may see. If two have the same path, the later one wins. */
export function selectEntries(entries: Entry[], { root, hide, instructionPaths, warnings }: Selection): Entry[] {
  const named = new Set(instructionPaths);
  const ours = [...hide, TASK_ANSWERS].map((folder) => relative(root, realPathOf(folder) ?? folder));
  const holdsRules = (path: string): boolean => isInstructionPath(path) || named.has(path);
  const isLeftOut = (path: string): boolean =>
    isInstructionPath(path) ||
    holdsRules(originalOf(path)) ||
    isOwnMaterial(path) ||
    [...foldersAbove(path), path].some((part) => named.has(part) || ours.includes(part));

  return [...new Map(entries.map((entry) => [entry.path, entry])).values()].flatMap((entry): Entry[] => {
    if (isLeftOut(entry.path)) return [];
    if (entry.kind === 'file') return [entry];
    const folder = join(root, dirname(entry.path));
    const ends = [relative(root, resolve(folder, entry.target)), entry.destination ?? ''];
    // A link left dangling would show that a file was taken away.
    if (ends.some(isLeftOut)) return [];
    const leavesOnTheWay = !isAbsolute(entry.target) && isWithin(join(dirname(entry.path), entry.target), '..');
    if (ends.some((end) => isWithin(end, '..'))) {
      warnings.push(`${entry.path} is left out of trials: it links to ${entry.target}, outside the repo.`);
      return [];
    }
    if (!isAbsolute(entry.target) && !leavesOnTheWay) return [entry];
    return [{ ...entry, target: relative(folder, resolve(folder, entry.target)) || '.' }];
  });
}
