import { join } from 'node:path';
import { formatPlace, UserError, type Place } from '../errors.js';
import { caseFileSchema } from './case-schema.js';
import { listYamlFiles, SUITE_FOLDER } from './folder.js';
import type { Case } from './types.js';
import { parseYamlDocument } from './yaml-document.js';
import { readYamlText, validate } from './yaml-file.js';

export const CASES_FOLDER = `${SUITE_FOLDER}/cases`;

/** Every case of the repo, in the order of files and lines. Empty where there is none. */
export async function loadCases(root: string, home = '.'): Promise<Case[]> {
  const folder = join(home, CASES_FOLDER);
  const stray = (await listYamlFiles(root, join(home, SUITE_FOLDER))).find((file) => /\/cases?\.ya?ml$/i.test(file));
  if (stray) throw new UserError('Cases are not read from here.', `Move this file into ${folder}/.`, { file: stray });
  const byFile: Case[][] = [];
  for (const file of await listYamlFiles(root, folder, { recursive: true })) {
    byFile.push(parseCases(await readYamlText(root, file), file));
  }
  return startingIn(home, withUniqueIds(byFile.flat()));
}

/** The agent of a package's suite starts in that package, where it gets the package's instruction files too. */
export function startingIn(home: string, cases: Case[]): Case[] {
  return home === '.' ? cases : cases.map((entry) => ({ cwd: home, ...entry }));
}

export function parseCases(text: string, file: string): Case[] {
  const document = parseYamlDocument(text, file);
  if (document.value === null) return [];
  const isList = Array.isArray(document.value);
  const cases = [validate(document, caseFileSchema)].flat().map((entry, index): Case => {
    const path = isList ? [index] : [];
    const checks = entry.checks.map((check, position) => ({
      ...check,
      definedAt: document.placeOf([...path, 'checks', position]),
    }));
    return { ...entry, checks, definedAt: document.placeOf(path) };
  });
  return withUniqueIds(cases);
}

function withUniqueIds(cases: Case[]): Case[] {
  refuseDuplicates('case', cases);
  refuseDuplicates(
    'check',
    cases.flatMap(({ checks }) => checks),
  );
  return cases;
}

function refuseDuplicates(kind: string, entries: { id: string; definedAt: Place }[]): void {
  const places = new Map<string, Place>();
  for (const { id, definedAt } of entries) {
    const first = places.get(id);
    if (first) {
      const problem = `Duplicate ${kind} id "${id}": it is already used at ${formatPlace(first)}.`;
      throw new UserError(problem, 'Rename one of them.', definedAt);
    }
    places.set(id, definedAt);
  }
}
