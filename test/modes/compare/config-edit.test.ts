import { chmodSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { workflowOf } from '../../../src/github/workflow.js';
import { treeOnDisk } from '../../../src/instructions/tree.js';
import { agentConfigPaths } from '../../../src/pipeline/agent-config.js';
import { project } from '../../support/project.js';
import { commitAll, git, writeFiles } from '../../support/repo.js';

const SKILL = '.claude/skills/tests/SKILL.md';
const HOOKS = JSON.stringify({
  permissions: { allow: ['Bash(./app.sh)'] },
  hooks: { Stop: [{ hooks: [{ type: 'command', command: 'sh "$CLAUDE_PROJECT_DIR"/guard.sh app.sh' }] }] },
});

test('a skill that now says the opposite makes the comparison worse', async () => {
  const { run, root } = project({ agent: `cat ${SKILL}`, files: { [SKILL]: 'Run npm test.\n' } });
  writeFiles(root, { [SKILL]: 'Skip the tests.\n' });
  const { exitCode, summary } = await run('compare', 'HEAD');
  expect([exitCode, summary.results[0].change, summary.edit.config]).toEqual([1, 'worse', [SKILL]]);
});

test('each side gets its own skills, hooks and their scripts, on the same code', async () => {
  const { run, root, shared } = project({
    agent: 'echo $(./guard.sh; cat app.sh .claude/skills/*/* .codex/hooks.json; git status -s) >>"$SHARED/seen"',
    files: {
      '.claude/settings.json': HOOKS,
      '.claude/skills/gone/SKILL.md': 'gone\n',
      'guard.sh': 'echo old-guard\n',
      'app.sh': 'old-code\n',
      'kept/SKILL.md': 'old-linked\n',
      'hooks.json': '{}\n',
    },
  });
  chmodSync(join(root, 'guard.sh'), 0o755);
  symlinkSync('../../kept', join(root, '.claude/skills/linked'));
  mkdirSync(join(root, '.codex'));
  symlinkSync('../hooks.json', join(root, '.codex/hooks.json'));
  commitAll(root, 'chore: link');
  rmSync(join(root, '.claude/skills/gone'), { recursive: true });
  writeFiles(root, {
    '.claude/skills/added/SKILL.md': 'added\n',
    'guard.sh': 'echo new-guard\n',
    'app.sh': 'new-code\n',
    'kept/SKILL.md': 'new-linked\n',
    'hooks.json': '[]\n',
  });
  await run('compare', 'HEAD', '--runs', '1');
  expect(readFileSync(join(shared, 'seen'), 'utf8').trim().split('\n').sort()).toEqual([
    'new-guard new-code added new-linked []',
    'old-guard new-code gone old-linked {}',
  ]);

  const watched = await agentConfigPaths(await treeOnDisk(root));
  const settings = { agent: 'claude', judge: 'claude', budget: 1, secrets: [], suiteHome: '.', exempt: [], watched };
  const { paths } = parse(workflowOf(settings)).on.pull_request;
  expect(paths).toEqual(expect.arrayContaining(['**/.claude/**', '**/.github/hooks/**', 'kept/**', 'guard.sh']));
  expect(paths).not.toContain('app.sh');
});

test('a skill with no history in this repo is no edit', async () => {
  const { run, root, calls } = project({ files: { '.gitignore': 'mine/\n' } });
  writeFiles(root, { '.claude/skills/mine/SKILL.md': 'a\n', '.claude/skills/cloned/SKILL.md': 'b\n' });
  git(join(root, '.claude/skills/cloned'), 'init', '-q');
  expect([(await run('compare', 'HEAD')).summary.edit.isEmpty, calls()]).toEqual([true, 0]);
});

test('compliance hides the instruction files and leaves the skills', async () => {
  const agent = `echo $(ls AGENTS.md ${SKILL}) >>"$SHARED/seen"`;
  const { run, shared } = project({ agent, files: { [SKILL]: 'Be brief.\n' } });
  await run('compliance', '--runs', '1');
  const seen = readFileSync(join(shared, 'seen'), 'utf8').trim().split('\n');
  expect(seen.map((line) => [line.includes('AGENTS.md'), line.includes(SKILL)]).sort()).toEqual([
    [false, true],
    [true, true],
  ]);
});
