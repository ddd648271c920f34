import { expect, test } from 'vitest';
import { emptyFiles, namesIn, problemsIn } from './support.js';

const TASKS = {
  'package.json': '{ "scripts": { "test:unit": "a" } }',
  'web/package.json': '{ "name": "web", "scripts": { "build": "a" } }',
  Makefile: 'all \\\r\n  docs: a\r\nimage-%:\r\n',
  justfile: 'serve port="80":\n  echo\n',
};
const fenced = (...lines) => ['```sh', ...lines, '```'].join('\n');

test.each([
  ['npm test', 'No package.json has a script "test".'],
  ['pnpm --filter web run test:unit', 'web/package.json has no script "test:unit".'],
  ['make deploy ENV=prod', 'Makefile has no target "deploy".'],
  ['just release', 'justfile has no recipe "release".'],
  ['bash scripts/seed.sh', 'The repo has no such script: scripts/seed.sh'],
])('%s cannot run', async (command, text) => {
  expect(await problemsIn({ ...TASKS, 'AGENTS.md': fenced(command) })).toMatchObject([{ line: 2, text }]);
});

test('commands that exist, or that run in another project, are not flagged', async () => {
  const here = fenced('npm run build', 'make docs', 'make image-arm', 'just serve 81', 'pnpm tsc', 'make <target>');
  const elsewhere = fenced('cd ../server', 'make deploy');
  expect(await namesIn({ ...TASKS, 'AGENTS.md': `${here}\n\n${elsewhere}` })).toEqual([]);
});

test.each([
  [{}, ['make check']],
  [{ '.gitignore': 'Makefile\n' }, []],
  [{ Makefile: 'include $(SDK)/common.mk\n' }, []],
  [{ 'CMakeLists.txt': 'cmake_minimum_required(VERSION 3.20)\n' }, []],
])('with %j, the missing targets are %j', async (files, names) => {
  expect(await namesIn({ ...files, 'AGENTS.md': '- Run `make check`.' })).toEqual(names);
});

test('a skill answers for its own scripts, but not for those of any project', async () => {
  const text = fenced('bash scripts/pack.sh', 'npm run release');
  const files = { '.claude/skills/own/SKILL.md': text, '.claude/skills/general/SKILL.md': text };
  expect(await problemsIn({ ...files, ...emptyFiles('.claude/skills/own/scripts/sign.sh') })).toMatchObject([
    { file: '.claude/skills/own/SKILL.md', name: 'bash scripts/pack.sh' },
  ]);
});
