import { posix } from 'node:path';
import type { Received } from '../delivery/received.js';
import { folderOf } from '../instructions/scope.js';
import type { Skill } from '../instructions/skills.js';
import { shellWord } from '../text/escape.js';
import type { SkillHealth } from './types.js';

/** This much of a description's start shows that it was cut, rather than left out. */
const START_LENGTH = 40;

/**
 * Tells for each skill whether its description reaches the model, which is how the model knows when to load it.
 * `startIn` returns what the model receives when the agent starts in a folder.
 */
export async function examineSkills(
  skills: readonly Skill[],
  cli: string,
  startIn: (folder: string) => Promise<Received>,
): Promise<SkillHealth[]> {
  const healths: SkillHealth[] = [];
  for (const skill of skills) {
    const { name, file, description, manual } = skill;
    const received = await startIn(folderOf(skill.foundAt[0]!));
    if (description && received.holds(description)) healths.push({ name, file, description: 'whole' });
    else if (manual) healths.push({ name, file, description: 'manual' });
    else healths.push({ name, file, ...explainSkill(skill, cli, received) });
  }
  return healths;
}

function explainSkill(skill: Skill, cli: string, received: Received): Omit<SkillHealth, 'name' | 'file'> {
  const { name, file, description, foundAt } = skill;
  if (!description) {
    return { description: 'missing', reason: 'It has no description.', fix: 'Add `description` to its front matter.' };
  }
  if (received.holds(description.slice(0, START_LENGTH))) {
    const fix = 'Shorten the description, and say first when to use the skill.';
    return { description: 'cut', reason: 'Only the start of the description arrives.', fix };
  }
  const inInstructions = 'Copy the description into the instruction file, with the name of the skill.';
  if (received.hasLineStarting(`- ${name}:`) || received.holdsLine(`- ${name}`)) {
    // Codex does this for some models to all skills, its own included. Otherwise the list has run out of room.
    const isByDesign = cli === 'codex' && received.hasLineStarting('- skill-creator: (file:');
    const fix = isByDesign
      ? 'Add `omit_skill_descriptions = false` under `[features]` in .codex/config.toml.'
      : inInstructions;
    return { description: 'missing', reason: 'The agent gives this model only the name.', fix };
  }
  const folder = posix.join(folderOf(foundAt[0]!), cli === 'claude' ? '.claude/skills' : '.agents/skills');
  const link = `${folder}/${posix.basename(posix.dirname(foundAt[0]!))}`;
  if (foundAt.includes(`${link}/SKILL.md`)) {
    const reason = 'The agent does not list it. Its front matter may be invalid, or a setting may turn it off.';
    return { description: 'missing', reason, fix: inInstructions };
  }
  const [target, from, to] = [posix.relative(folder, posix.dirname(file)), folder, link].map(shellWord);
  return {
    description: 'missing',
    reason: `The agent does not find it there, but looks in ${folder}.`,
    fix: `Link it: \`mkdir -p ${from} && ln -s ${target} ${to}\`.`,
  };
}
