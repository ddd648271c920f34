import { posix } from 'node:path';
import { groupBy } from '../text/group-by.js';
import { estimateTokens } from '../text/tokens.js';
import { fileFromBytes } from './file.js';
import { fieldsOfFrontMatter } from './front-matter.js';
import { bodyOf } from './markdown.js';
import { isInSkillFolder, mayHoldSkills } from './names.js';
import { reachFiles } from './reach.js';
import { treeOnDisk, type Tree } from './tree.js';

export interface Skill {
  /** The name in its front matter, or else that of its folder. */
  name: string;
  /** It is empty if the front matter has none. */
  description: string;
  /** Its SKILL.md. If links lead to it, this is their target, unless that is outside the repo. */
  file: string;
  /** Each path at which an agent finds that file, such as `.claude/skills/charts/SKILL.md`. */
  foundAt: string[];
  /** Whether `disable-model-invocation` asks that only the user may start it. */
  manual: boolean;
  /** Estimates. The name and description are in every request, and the body is loaded on use. */
  tokens: { always: number; onUse: number };
  text: string;
}

export async function findSkills(root: string): Promise<Skill[]> {
  return skillsIn(await treeOnDisk(root));
}

/** Returns the skills of all agents, in the order of their files. One that several links lead to is listed once. */
async function skillsIn(tree: Tree): Promise<Skill[]> {
  const reached = await reachFiles(tree, (path) => path.includes('.') && mayHoldSkills(path));
  const found = reached.filter(({ path }) => posix.basename(path) === 'SKILL.md' && isInSkillFolder(path));
  const skills: Skill[] = [];
  for (const [path, copies] of groupBy(found, (file) => file.real ?? file.path)) {
    const file = fileFromBytes(path, await copies[0]!.read());
    const fields = fieldsOfFrontMatter(file);
    const textOf = (key: string): string => {
      const value = fields.get(key)?.value;
      return typeof value === 'string' ? value.trim() : '';
    };
    const foundAt = copies.map((copy) => copy.path).sort();
    const name = textOf('name') || posix.basename(posix.dirname(foundAt[0]!));
    const description = textOf('description');
    const manual = fields.get('disable-model-invocation')?.value === true;
    const tokens = {
      always: manual ? 0 : estimateTokens(`${name} ${description}`),
      onUse: estimateTokens(bodyOf(file)),
    };
    skills.push({ name, description, file: path, foundAt, manual, tokens, text: file.text });
  }
  return skills.sort((a, b) => (a.file < b.file ? -1 : 1));
}
