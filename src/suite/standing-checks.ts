import { checkFileSchema } from './case-schema.js';
import { listSuiteFiles, SUITE_FOLDER } from './folder.js';
import type { Check } from './types.js';
import { parseYamlDocument } from './yaml-document.js';
import { readYamlText, validate } from './yaml-file.js';

export const CHECKS_FOLDER = `${SUITE_FOLDER}/checks`;

/** Loads the standing checks, in the order of files and lines. */
export async function loadStandingChecks(root: string, home = '.'): Promise<Check[]> {
  const byFile: Check[][] = [];
  for (const file of await listSuiteFiles(root, home, 'check')) {
    byFile.push(parseStandingChecks(await readYamlText(root, file), file));
  }
  return byFile.flat();
}

export function parseStandingChecks(text: string, file: string): Check[] {
  const document = parseYamlDocument(text, file);
  if (document.value === null) return [];
  const isList = Array.isArray(document.value);
  return [validate(document, checkFileSchema)]
    .flat()
    .map((check, index) => ({ ...check, isStanding: true, definedAt: document.placeOf(isList ? [index] : []) }));
}
