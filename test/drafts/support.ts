import { draftSuite } from '../../src/drafts/draft.js';
import { findInstructions } from '../../src/instructions/find.js';
import { withImports } from '../../src/instructions/imports.js';
import { tempFolder } from '../support/repo.js';

export async function casesFor(text, others = { 'a.ts': '' }) {
  const root = tempFolder({ 'AGENTS.md': text, ...others });
  return draftSuite(root, await withImports(root, (await findInstructions(root)).files));
}

export const checksFor = async (...given) => (await casesFor(...given)).flatMap(({ checks }) => checks);
