import { readRuleSources } from '../../src/drafts/rule-sources.js';
import { findSkills } from '../../src/instructions/skills.js';
import { findProblems } from '../../src/problems/find.js';
import { tempRepo } from '../support/repo.js';

export async function problemsIn(files) {
  const root = tempRepo(files);
  const sources = await readRuleSources(root, { mayBeNone: true });
  return findProblems(root, sources.files, await findSkills(root));
}

export const namesIn = async (files) => (await problemsIn(files)).map(({ name }) => name);

export const emptyFiles = (paths) => Object.fromEntries(paths.split(' ').map((path) => [path, '']));
