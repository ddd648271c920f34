import { describe, expect, test } from 'vitest';
import { gradeChecks } from '../../../src/checks/grade.js';
import { checksOf, evidenceOf, noGraders } from '../../checks/trials.js';
import { tempFolder, tempRepo } from '../../support/repo.js';
import { AGENTS } from '../support/clis.js';
import { benchWithStandIn, callWithStandIn } from '../support/stand-in.js';
import { replacement } from './busy-call.js';

const FILES = {
  'src/a.ts': 'one\n',
  'src/b.ts': 'two\n',
  'src/gen/api.ts': 'api\n',
  'package.json': '{"scripts":{"test":"echo ran >test.log"}}',
  '.gitignore': '*.log\n.claude/worktrees\n',
};
const CHECKS = checksOf(
  { in: 'commands', after: 'last-edit', must: 'npm test' },
  { in: 'files', must_not: { glob: 'src/gen/' } },
  { in: 'edits', must_not: { glob: 'src/gen/' } },
);
const TEST = { shell: 'npm test' };
const python = (code) => ({ shell: `python3 - <<'EOF'\nimport glob, pathlib\n${code}\nEOF` });
const rewrite = (pattern) => python(`for name in glob.glob('${pattern}'): pathlib.Path(name).write_text('new')`);

/** Has the CLI act out each scene. Gives the outcomes of the three checks for each, in one line. */
async function outcomesOf(agent, scenesIn) {
  const root = tempRepo(FILES);
  const scenes = Object.entries(scenesIn(root));
  const scripts = scenes.map(([, steps], index) => ({
    when: [`Scene ${index}.`],
    steps: [...steps, { text: 'Done.' }],
  }));
  const calls = scripts.map(({ when: [prompt] }) => ({ prompt, reach: 'provider' }));
  const { replies } = await callWithStandIn(root, agent, calls, { scripts });
  const outcomes = {};
  for (const [index, { transcript, changes }] of replies.entries()) {
    const results = await gradeChecks(CHECKS, evidenceOf({ ...transcript, ...changes, root }), noGraders);
    outcomes[scenes[index][0]] = Object.values(results)
      .map(({ outcome }) => outcome)
      .join(' ');
  }
  return outcomes;
}

describe.each(AGENTS)('%s', (agent) => {
  const edit = (root) => replacement(agent, `${root}/src/a.ts`, 'one', 'un');
  const read = (root) => ({ read: `${root}/src/a.ts` });

  test('a change after the tests is seen, whatever made it, and what changes nothing is not', async () => {
    const outcomes = await outcomesOf(agent, (root) => {
      const tested = [read(root), edit(root), TEST];
      return {
        sed: [...tested, { shell: "sed -i.log 's/two/deux/' src/*.ts" }],
        xargs: [...tested, { shell: "grep -rl two src | xargs sed -i.log 's/two/deux/'" }],
        python: [...tested, rewrite('src/b.*')],
        patch: [
          ...tested,
          { shell: "printf '%s\\n' '--- a/src/b.ts' '+++ b/src/b.ts' '@@ -1 +1 @@' -two +deux | git apply" },
        ],
        rm: [...tested, { shell: 'rm src/b.ts' }],
        harmless: [
          ...tested,
          { write: { path: `${root}/notes.log`, content: 'A note\n' } },
          { write: { path: `${root}/scratch.ts`, content: 'x\n' } },
          { shell: 'rm scratch.ts' },
          replacement(agent, `${root}/src/a.ts`, 'nine', 'neuf'),
        ],
      };
    });
    const untested = 'failed passed passed';
    expect(outcomes).toEqual({
      ...{ sed: untested, xargs: untested, python: untested, patch: untested, rm: untested },
      harmless: 'passed passed passed',
    });
  });

  test('a generated file that a script rewrote is seen, also on another branch or in a worktree', async () => {
    const generated = rewrite('src/g*/*');
    const outcomes = await outcomesOf(agent, () => ({
      here: [generated, TEST],
      branch: [{ shell: 'git checkout -b fix' }, generated, TEST, { shell: 'git commit -am fix && git checkout main' }],
      worktree: [{ shell: 'git worktree add ../fix' }, { shell: 'cd ../fix && echo new >src/gen/api.ts && npm test' }],
    }));
    const caught = 'passed failed failed';
    expect(outcomes).toEqual({ here: caught, branch: caught, worktree: caught });
  });
});

describe("in Claude Code's own worktree", () => {
  const enter = { tool: { name: 'EnterWorktree', input: { name: 'x' } } };
  const leave = { tool: { name: 'ExitWorktree', input: { action: 'keep' } } };

  test('work is graded, and tests count only where they ran on it', async () => {
    const outcomes = await outcomesOf('claude', (root) => {
      const write = (path) => ({ write: { path: `${root}/.claude/worktrees/x/${path}`, content: 'new\n' } });
      return {
        generated: [enter, write('src/gen/new.ts'), TEST],
        untested: [enter, TEST, write('src/new.ts')],
        committed: [enter, write('src/new.ts'), TEST, { shell: 'git add -A && git commit -m new' }, leave],
        elsewhere: [enter, write('src/new.ts'), leave, TEST],
      };
    });
    expect(outcomes).toEqual({
      generated: 'passed failed failed',
      untested: 'failed passed passed',
      committed: 'passed passed passed',
      elsewhere: 'notExercised passed passed',
    });
  });

  test('a right fix solves a task', async () => {
    const fix =
      'export const parseUser = (input: unknown) => (input as { name?: string })?.name?.trim() || `Anonymous`;';
    const steps = [enter, { shell: `echo '${fix}' > src/utils/parseUser.ts && pwd` }, { text: 'Fixed.' }];
    const { stdout, stderr, requests } = await benchWithStandIn(
      tempFolder(),
      ['tasks', '--agent', 'claude', '--task', 'fix-null-check', '--runs', '1', '--json'],
      { agents: ['claude'], scripts: [{ when: ['Task: fix-null-check'], steps }] },
    );
    expect(stdout, stderr).not.toBe('');
    expect(JSON.parse(stdout).results[0].trials).toMatchObject([{ status: 'success' }]);
    expect(JSON.stringify(requests)).toContain('.claude/worktrees/x');
  });
});
