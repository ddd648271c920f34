import { mkdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bytesOf } from '../../src/instructions/file.js';
import { findInstructions, instructionsAt } from '../../src/instructions/find.js';
import { withImports } from '../../src/instructions/imports.js';
import { findRepoRoot } from '../../src/instructions/repo.js';
import { commitAll, tempFolder, tempRepo, writeFiles } from '../support/repo.js';

const filled = (...paths) => Object.fromEntries(paths.map((path) => [path, `In ${path}\n`]));
const pathsIn = async (root) => (await findInstructions(root)).files.map(({ path }) => path);

function link(root, path, target) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  symlinkSync(target, join(root, path));
}

describe('findInstructions', () => {
  test("finds every agent's files at any depth, the root's first", async () => {
    const wanted = [
      '.cursorrules',
      'AGENTS.md',
      'AGENTS.override.md',
      'CONTEXT.md',
      'GEMINI.md',
      '.claude/CLAUDE.md',
      '.clinerules/a.md',
      '.github/copilot-instructions.md',
      'my äpp/CLAUDE.md',
      'vendor/AGENTS.md',
      '.cursor/rules/a.mdc',
      '.github/instructions/a.instructions.md',
      'web/.claude/rules/deep/a.md',
    ];
    const others = ['README.md', 'docs/agents.md', 'AGENTS.md.bak', '.claude/settings.json', '.claude/rules/logo.png'];
    expect(await pathsIn(tempRepo(filled(...wanted, ...others)))).toEqual(wanted);
  });

  test('finds ignored files, but none of a dependency, of build output or of another checkout', async () => {
    const root = tempRepo({ '.gitignore': 'CLAUDE.local.md\n.claude/\nnode_modules\ndist\nclone\nnotes\n' });
    const foreign = [
      'node_modules/a',
      'web/node_modules/b',
      '.venv/lib',
      'vendor/lib',
      'dist',
      'clone',
      '.agents-bench/tasks/a',
      '.claude/worktrees/a',
    ];
    writeFiles(
      root,
      filled(
        'CLAUDE.local.md',
        '.claude/rules/a.md',
        'notes/AGENTS.md',
        'clone/.git/HEAD',
        ...foreign.map((folder) => `${folder}/AGENTS.md`),
      ),
    );
    expect(await pathsIn(root)).toEqual(['CLAUDE.local.md', 'notes/AGENTS.md', '.claude/rules/a.md']);
  });

  test('goes by the disk, and leaves a stale index as it is', async () => {
    const root = tempRepo(filled('AGENTS.md', 'CLAUDE.md'));
    rmSync(join(root, 'CLAUDE.md'));
    utimesSync(join(root, 'AGENTS.md'), 1, 1);
    const index = readFileSync(join(root, '.git/index'));
    expect(await pathsIn(root)).toEqual(['AGENTS.md']);
    expect(readFileSync(join(root, '.git/index'))).toEqual(index);
  });

  test('lists each link of a chain and its target', async () => {
    const root = tempRepo(filled('docs/guide.md'));
    link(root, 'AGENTS.md', 'docs/alias.md');
    link(root, 'docs/alias.md', 'guide.md');
    link(root, 'web/CLAUDE.md', join(root, 'docs/guide.md'));
    expect((await findInstructions(root)).files).toEqual([
      { path: 'AGENTS.md', text: '', link: 'docs/guide.md' },
      { path: 'docs/alias.md', text: '', link: 'guide.md' },
      { path: 'docs/guide.md', text: 'In docs/guide.md\n' },
      { path: 'web/CLAUDE.md', text: '', link: '../docs/guide.md' },
    ]);
  });

  test('follows links to rule folders and to agent folders', async () => {
    const root = tempRepo(filled('docs/rules/a.md', 'ai/CLAUDE.md', 'ai/rules/b.md', 'ai/skills/c.md'));
    link(root, '.cursor/rules', '../docs/rules');
    link(root, '.claude', 'ai');
    expect(await pathsIn(root)).toEqual(['.cursor/rules', 'ai/CLAUDE.md', 'ai/rules/b.md', 'docs/rules/a.md']);
  });

  test('copies in what is linked from outside or from a dependency', async () => {
    const outside = tempFolder(filled('team.md', 'rules/a.md'));
    const root = tempRepo(filled('node_modules/kit/guide.md'));
    link(root, 'AGENTS.md', join(outside, 'team.md'));
    link(root, 'CLAUDE.md', 'node_modules/kit/guide.md');
    link(root, '.claude/rules', join(outside, 'rules'));
    expect((await findInstructions(root)).files).toEqual([
      { path: 'AGENTS.md', text: 'In team.md\n' },
      { path: 'CLAUDE.md', text: 'In node_modules/kit/guide.md\n' },
      { path: '.claude/rules/a.md', text: 'In rules/a.md\n' },
    ]);
  });

  test('warns of links that lead nowhere or in a circle', async () => {
    const root = tempRepo({});
    link(root, 'AGENTS.md', 'CLAUDE.md');
    link(root, 'CLAUDE.md', 'AGENTS.md');
    link(root, 'GEMINI.md', 'gone.md');
    const { files, warnings } = await findInstructions(root);
    expect(files).toEqual([]);
    expect(warnings).toEqual(
      ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'].map((name) => expect.stringContaining(`${name} is a link`)),
    );
  });

  test("adds the names in the agents' own settings", async () => {
    const root = tempRepo({
      '.gemini/settings.json': '{ // ours\n "context": { "fileName": ["TEAM.md"] } }',
      'opencode.jsonc': '{ "instructions": ["docs/{style,api}.md", "https://example.com/a.md", "../up.md"], }',
      '.codex/config.toml': 'project_doc_fallback_filenames = ["GUIDE.md"]',
      ...filled('GUIDE.md', 'web/TEAM.md', 'docs/style.md', 'docs/other.md'),
    });
    expect(await pathsIn(root)).toEqual(['GUIDE.md', 'docs/style.md', 'web/TEAM.md']);
  });

  test('warns of settings that it cannot read', async () => {
    const { warnings } = await findInstructions(tempRepo({ '.codex/config.toml': 'a = [' }));
    expect(warnings).toEqual([expect.stringContaining('.codex/config.toml cannot be parsed')]);
  });

  test('keeps the exact bytes, and warns where agents cannot read them', async () => {
    const [crlf, utf16] = [Buffer.from('\uFEFFa\r\n'), Buffer.from('\uFEFFa\n', 'utf16le')];
    const { files, warnings } = await findInstructions(tempFolder({ 'AGENTS.md': crlf, 'CLAUDE.md': utf16 }));
    expect(files.map(({ text }) => text)).toEqual(['a\n', 'a\n']);
    expect(files.map(bytesOf)).toEqual([crlf, utf16]);
    expect(warnings).toEqual([expect.stringContaining('CLAUDE.md is not saved as UTF-8')]);
  });
});

describe('instructionsAt', () => {
  test('reads links and files at a revision, and ignored files as they are now', async () => {
    const root = tempRepo({ 'docs/guide.md': 'old\n', '.gitignore': 'CLAUDE.local.md\n.claude\n' });
    link(root, 'AGENTS.md', 'docs/guide.md');
    commitAll(root, 'link');
    writeFiles(root, {
      'docs/guide.md': 'new\n',
      'GEMINI.md': 'new\n',
      'CLAUDE.local.md': 'mine\n',
      '.claude/rules/a.md': 'mine\n',
    });
    expect(await instructionsAt(root, 'main')).toEqual([
      { path: 'AGENTS.md', text: '', link: 'docs/guide.md' },
      { path: 'CLAUDE.local.md', text: 'mine\n' },
      { path: 'docs/guide.md', text: 'old\n' },
      { path: '.claude/rules/a.md', text: 'mine\n' },
    ]);
  });

  test.each(['mian', '--help'])('refuses the revision %s', async (ref) => {
    await expect(instructionsAt(tempRepo({}), ref)).rejects.toThrow(/no revision[^]*Did you mean/);
  });
});

describe('withImports', () => {
  const importsIn = async (files) => {
    const root = tempRepo(files);
    const all = await withImports(root, (await findInstructions(root)).files);
    return all.filter(({ importedBy }) => importedBy).map(({ path, importedBy }) => [importedBy, path]);
  };

  test('follows imports through a cycle, from the folder of each file', async () => {
    const files = {
      'CLAUDE.md': 'See @docs/a\\ b.md.',
      'docs/a b.md': '@../README.md @../CLAUDE.md',
      'README.md': '@docs/a\\ b.md',
    };
    expect(await importsIn(files)).toEqual([
      ['CLAUDE.md', 'docs/a b.md'],
      ['docs/a b.md', 'README.md'],
    ]);
  });

  test('takes no package, address, code or secret for an import', async () => {
    const text = 'Use @types/node, mail me@a.md, `@a.md`, @.env, @gone.md and @../a.md\n\n```\n@a.md\n```\n';
    expect(await importsIn({ 'AGENTS.md': text, 'a.md': 'a', '.env': 'KEY=1' })).toEqual([]);
  });

  test('refuses a chain past the limit', async () => {
    const chain = Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`${n}.md`, `@${n + 1}.md`]));
    await expect(importsIn({ 'AGENTS.md': '@0.md', ...chain })).rejects.toThrow(/9\.md:1: .*limit of 10/);
  });
});

test('findRepoRoot finds the root from a subfolder, and refuses a plain folder', async () => {
  const root = tempRepo(filled('a b/c.txt'));
  expect(await findRepoRoot(join(root, 'a b'))).toBe(root);
  await expect(findRepoRoot(tempFolder())).rejects.toThrow('not in a git repository');
});
