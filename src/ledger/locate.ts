import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../errors.js';
import { findRepoRoot } from '../instructions/repo.js';
import { findSuiteHome } from '../suite/folder.js';
import { suggestNearest } from '../text/nearest.js';
import { PLAN_FILE, reportsFolderOf, SUMMARY_FILE } from './layout.js';

/** Returns the folder of a run, given by its name, its path or `latest`. */
export async function locateRun(cwd: string, wanted = 'latest'): Promise<string> {
  const asPath = resolve(cwd, wanted);
  if (isRunFolder(asPath)) return realpathSync(asPath);

  const folders = runFoldersIn(await findReportsFolder(cwd));
  const found = wanted === 'latest' ? latestOf(folders) : folders.find((folder) => basename(folder) === wanted);
  if (found) return found;
  const names = folders.map((folder) => basename(folder));
  if (names.length === 0) {
    throw new UserError(
      'There is no stored run here.',
      'Run "agents-bench compliance" first, or give the path of a run.',
    );
  }
  throw new UserError(`There is no run "${wanted}".`, `${suggestNearest(wanted, names)} A path or "latest" works too.`);
}

/** After a resume, the link may not point to the newest name. Archives and CI caches may have lost the link. */
function latestOf(folders: string[]): string | undefined {
  const last = folders.at(-1);
  const link = last && join(dirname(last), 'latest');
  const linked = link && existsSync(link) ? basename(realpathSync(link)) : undefined;
  return folders.find((folder) => basename(folder) === linked) ?? last;
}

/**
 * Returns the repo's root. The bundled tasks run in any folder, and outside git they store their runs in that folder.
 */
export async function projectRoot(cwd: string): Promise<string> {
  try {
    return await findRepoRoot(cwd);
  } catch (error) {
    if (error instanceof UserError) return cwd;
    throw error;
  }
}

export async function findReportsFolder(cwd: string): Promise<string> {
  const root = await projectRoot(cwd);
  return reportsFolderOf(join(root, findSuiteHome(root, cwd)));
}

/** The oldest run comes first. */
export function runFoldersIn(reportsFolder: string): string[] {
  return foldersIn(reportsFolder).filter((folder) => basename(folder) !== 'latest' && isRunFolder(folder));
}

export function foldersIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(folder, entry.name))
    .sort();
}

/** A mode that runs no trials stores a summary but no plan. */
export function isRunFolder(folder: string): boolean {
  return hasPlan(folder) || existsSync(join(folder, SUMMARY_FILE));
}

export function hasPlan(folder: string): boolean {
  return existsSync(join(folder, PLAN_FILE));
}
