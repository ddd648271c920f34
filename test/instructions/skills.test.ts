import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { findSkills } from '../../src/instructions/skills.js';
import { tempFolder, tempRepo } from '../support/repo.js';

const CHARTS = '---\nname: charts\ndescription: Draw a chart\n---\nUse the palette in colours.json.\n';

function link(root, path, target) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  symlinkSync(target, join(root, path));
}

test("finds every agent's skills at any depth, ignored or not, and no others", async () => {
  const folders = ['.agents', '.claude', '.codex', '.gemini', '.github', '.opencode', 'web/.claude'];
  const wanted = [...folders.map((folder) => `${folder}/skills/a/SKILL.md`), '.opencode/skill/group/b/SKILL.md'].sort();
  const others = ['skills/a/SKILL.md', 'node_modules/x/.claude/skills/a/SKILL.md', '.claude/skills/a/notes.md'];
  const files = Object.fromEntries([...wanted, ...others].map((path) => [path, 'Body\n']));
  const skills = await findSkills(tempRepo({ ...files, '.gitignore': '.codex\n' }));
  expect(skills.map(({ file }) => file)).toEqual(wanted);
  expect(skills[0]).toMatchObject({ name: 'a', description: '' });
});

test('lists a skill once, however many links lead to it, and survives links that loop or lead nowhere', async () => {
  const root = tempRepo({ 'skills/charts/SKILL.md': CHARTS });
  link(root, '.agents/skills', '../skills');
  link(root, '.claude', '.agents');
  link(root, '.github/skills/plots', '../../skills/charts');
  link(root, '.gemini/skills/far', tempFolder({ 'SKILL.md': 'Far away\n' }));
  link(root, '.codex/skills/gone', 'nothing');
  link(root, 'skills/charts/again', '..');
  const [far, charts, ...others] = await findSkills(root);
  expect(others).toEqual([]);
  expect(far).toMatchObject({ name: 'far', file: '.gemini/skills/far/SKILL.md' });
  expect(charts).toMatchObject({ name: 'charts', file: 'skills/charts/SKILL.md', tokens: { always: 4, onUse: 8 } });
  for (const folder of ['.agents/skills/charts', '.claude/skills/charts', '.github/skills/plots'])
    expect(charts.foundAt).toContain(`${folder}/SKILL.md`);
});

test.each([
  ['a byte order mark and CRLF', `\ufeff${CHARTS.replaceAll('\n', '\r\n')}`, 'Draw a chart'],
  ['UTF-16', Buffer.from(`\ufeff${CHARTS}`, 'utf16le'), 'Draw a chart'],
  ['a folded description', CHARTS.replace('Draw a', '>\n  Draw a\n '), 'Draw a chart'],
  ['a colon, which YAML forbids there', CHARTS.replace('Draw a', 'Use for: a'), 'Use for: a chart'],
])('reads a file with %s', async (_, content, description) => {
  const skills = await findSkills(tempFolder({ '.claude/skills/x/SKILL.md': content }));
  expect(skills).toMatchObject([{ name: 'charts', description }]);
});

test('a skill that only the user can start costs nothing until then', async () => {
  const text = CHARTS.replace('name:', 'disable-model-invocation: true\nname:');
  const skills = await findSkills(tempFolder({ '.claude/skills/x/SKILL.md': text }));
  expect(skills).toMatchObject([{ manual: true, tokens: { always: 0 } }]);
});
