import { expect, test } from 'vitest';
import { folderOf, withoutPathCondition } from '../../src/instructions/scope.js';

test.each([
  ['AGENTS.md', '.'],
  ['api/.claude/rules/style.md', 'api'],
  ['api/.codex/skills/charts/SKILL.md', 'api'],
  ['.devcontainer/AGENTS.md', '.devcontainer'],
])('%s applies to %s', (path, folder) => expect(folderOf(path)).toBe(folder));

test.each(['---', '--- '])('a condition on paths is removed from front matter that opens with %j', (fence) => {
  const file = { path: '.claude/rules/a.md', text: `${fence}\npaths: [src/**]\n---\n- Be brief.\n` };
  expect(withoutPathCondition(file).text).toBe('- Be brief.\n');
});
