import { caseFileSchema } from './case-schema.js';
import { listSuiteFiles, SUITE_FOLDER } from './folder.js';
import { refuseDuplicates } from './unique-ids.js';
import type { Case } from './types.js';
import { parseYamlDocument } from './yaml-document.js';
import { readYamlText, validate } from './yaml-file.js';

export const CASES_FOLDER = `${SUITE_FOLDER}/cases`;

/** Loads every case of the repo, in the order of files and lines. */
export async function loadCases(root: string, home = '.'): Promise<Case[]> {
  const byFile: Case[][] = [];
  for (const file of await listSuiteFiles(root, home, 'case')) {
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
