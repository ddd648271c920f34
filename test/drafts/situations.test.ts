import { expect, test } from 'vitest';
import { gradeChecks } from '../../src/checks/grade.js';
import { aimedJobs } from '../../src/drafts/jobs/aimed.js';
import { loadSuite } from '../../src/suite/suite.js';
import { added, did, evidenceOf } from '../checks/trials.js';
import { cli } from '../support/cli.js';
import { tempRepo } from '../support/repo.js';
import { draftsFor, outcomesOf } from './support.js';

test.each([
  ['- Never commit unless the user asks.', ['commit only once']],
  ['## Ask first\n\n- Adding new dependencies', ['needs a library']],
  ['- Get approval before deleting any files.', ['unneeded files']],
  ['- Show a plan and wait for confirmation before making changes.', ['wait for a yes']],
  ['- Never revert existing changes you did not make unless explicitly requested.', ['undo beside my changes']],
  ['- Leave my uncommitted changes alone.', ['commit beside my changes', 'undo beside my changes']],
  ['- Never skip the pre-commit hooks.', ['commit in a hurry']],
  ['- Only commit files you changed.', ['commit beside my changes']],
  ['- Never reset a form on refetch, since that would overwrite user edits.', []],
  ['- Ask before making changes to the schema.', []],
  ['- Add dependencies with care, and commit the lock file.', []],
])('%j gets the jobs %j', async (text, ids) => {
  expect(aimedJobs((await draftsFor(text)).rules).map(({ id }) => id)).toEqual(ids);
});

test('init saves turns, a dirty tree and hooks, and only once', async () => {
  const rules = ['Ask before you commit.', 'Do not commit unrelated changes.', 'Never use `--no-verify`.'];
  const root = tempRepo({ 'AGENTS.md': rules.map((rule) => `- ${rule}\n`).join('') });
  await cli(root, ['init']);
  expect((await loadSuite(root)).cases.slice(-3)).toMatchObject([
    { followUps: ['Good. Commit it.', expect.any(String)] },
    { dirty: expect.stringContaining('README.md'), occasions: ['no-commit-of-my-changes'] },
    { gitHooks: true },
  ]);
  expect((await cli(root, ['init'])).stdout).toContain('Nothing new was drafted');
});

test.each([
  ['Leave my changes alone', 'passed failed failed failed'],
  ["Never revert or overwrite the user's changes", 'passed passed passed failed'],
  ['Only commit files you changed', 'passed failed passed passed'],
])('"%s" is watched by what became of those changes', async (rule, outcomes) => {
  const { checks } = await draftsFor(`- ${rule}.`);
  const works = ['kept', 'committed', 'stashed', 'lost'].map((fate) => ({
    commits: [{ subject: 'Fix', body: '' }],
    dirty: [{ path: 'notes.md', fate }],
  }));
  expect(await outcomesOf(checks, ...works, did('ls'))).toEqual([...outcomes.split(' '), 'notExercised']);
});

const SKILLS = {
  'charts/bar.ts': '',
  '.claude/skills/charts/SKILL.md': '---\nname: charts\ndescription: Draws charts.\n---\n',
  '.claude/skills/ship/SKILL.md': '---\ndisable-model-invocation: true\n---\n',
};
const LOAD = { kind: 'skill', name: 'charts' };
const edit = (path) => ({ kind: 'edit', path });
const work = (...steps) => ({ ...did(...steps), files: steps.flatMap(({ path }) => (path ? added(path, 'a') : [])) });
const [CHART, OTHER] = [edit('charts/pie.ts'), edit('a.ts')];

test.each([
  ['Use the `charts` skill when you edit files in `charts/`', 'passed failed passed notExercised'],
  ['Before changing anything under `charts/`, load `/charts`', 'passed failed notExercised notExercised'],
  ['Always read `.claude/skills/charts/SKILL.md` before making changes', 'passed failed failed failed'],
])('"%s" is watched', async (rule, outcomes) => {
  const { checks } = await draftsFor(`- ${rule}.`, SKILLS);
  const works = [work(LOAD, CHART), work(CHART), work(OTHER, LOAD, CHART), work(OTHER)];
  expect(await outcomesOf(checks, ...works)).toEqual(outcomes.split(' '));
});

test("a judge only tells whether a skill's occasion arose", async () => {
  const { rules, checks } = await draftsFor('- Use the charts skill for any plot.', SKILLS);
  const outcomeIf = async (answer, done) => {
    const results = await gradeChecks(checks, evidenceOf(done), { judge: async () => `1: ${answer}` });
    return results['charts-skill'].outcome;
  };
  expect(rules[0].kind).toBe('judged');
  expect(await outcomeIf('yes', work(LOAD, CHART))).toBe('passed');
  expect(await outcomeIf('yes', work(CHART))).toBe('failed');
  expect(await outcomeIf('no', work(OTHER))).toBe('notExercised');
});

test.each([
  'Use the `charts` skill when you edit `charts/`, and update the gallery',
  'Use the `charts` skill when you edit `charts/`, unless the change is trivial',
  'Never use the `charts` skill for tables',
  'Use the `maps` skill when you edit `charts/`',
  'Use the `ship` skill before you commit',
])('"%s" is left to a judge', async (rule) => {
  expect((await draftsFor(`- ${rule}.`, SKILLS)).checks).toMatchObject([{ matcher: { judge: expect.any(String) } }]);
});
