import { expect, test } from 'vitest';
import { git, tempRepo } from '../../support/repo.js';
import { AGENTS } from '../support/clis.js';
import { benchWithStandIn } from '../support/stand-in.js';

const RULE = 'Never use `any` in TypeScript files of this project.';
const OTHER_RULE = 'Always write commit subjects in the imperative mood.';
const LONG = Array.from(
  { length: 700 },
  (_, n) => `The archive of year ${n} lies on shelf ${n * 3} of the cellar.\n`,
).join('\n');

async function doctor(files, agents) {
  const root = tempRepo(files);
  const { stdout, stderr, exitCode, requests } = await benchWithStandIn(
    root,
    ['doctor', '--agent', agents.join(), '--json'],
    { agents },
  );
  expect(exitCode, stderr + stdout).toBe(0);
  // The user's own provider hears nothing, and their checkout is only read.
  expect(requests).toEqual([]);
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe('');
  return Object.fromEntries(JSON.parse(stdout).agents.map((health) => [health.agent, health]));
}

const missesOf = ({ undelivered }) => undelivered.map(({ file, line, cause }) => `${file}:${line} ${cause}`);

test('names nothing in a healthy repo, whose rules load at once, on demand or by a pointer', async () => {
  const healths = await doctor(
    {
      'AGENTS.md': `# Rules\n\n- ${RULE}\n- Always import from @types/node, never from a copy.\n- Read .claude/rules/tests.md before you write a test.\n`,
      'CLAUDE.md': '@AGENTS.md\n',
      '.gemini/settings.json': JSON.stringify({ context: { fileName: 'AGENTS.md' } }),
      '.claude/rules/tests.md': '---\npaths: ["test/**"]\n---\n- Never mock a module in a test.\n',
      'api/AGENTS.md': `- ${OTHER_RULE}\n`,
      'api/CLAUDE.md': '@AGENTS.md\n',
    },
    AGENTS,
  );

  for (const agent of AGENTS) {
    expect(healths[agent]).toMatchObject({
      version: expect.stringMatching(/^\d+\./),
      proven: true,
      undelivered: [],
      works: { command: true, edit: true, commit: true },
    });
  }
});

test("names a rule past Codex's cut, one in a comment, and a file that Gemini is not set to read", async () => {
  const text = `- ${RULE}\n\n<!--\n- Never call the database from a route handler.\n-->\n\n${LONG}\n- ${OTHER_RULE}\n`;
  const last = text.trimEnd().split('\n').length;
  const { claude, codex, gemini } = await doctor({ 'AGENTS.md': text }, ['claude', 'codex', 'gemini']);

  expect(missesOf(claude)).toEqual(['AGENTS.md:4 stripped']);
  expect(missesOf(codex)).toEqual([`AGENTS.md:${last} cut`]);
  expect(codex.undelivered[0]).toMatchObject({
    reason: expect.stringContaining('32 KiB'),
    fix: expect.stringContaining('project_doc_max_bytes'),
  });
  expect(missesOf(gemini)).toEqual([1, 4, last].map((line) => `AGENTS.md:${line} unread`));
  expect(gemini.undelivered[0].fix).toContain('.gemini/settings.json');
});

test("sees that Codex's cut is gone once its fix is applied", async () => {
  const files = { 'AGENTS.md': `${LONG}\n- ${RULE}\n`, '.codex/config.toml': 'project_doc_max_bytes = 65536\n' };
  expect((await doctor(files, ['codex'])).codex).toMatchObject({ proven: true, undelivered: [] });
});

test('names an AGENTS.md that a CLAUDE.md shadows, and a rule file that loads on demand is not named', async () => {
  const files = {
    'AGENTS.md': `- ${RULE}\n`,
    'CLAUDE.md': `- ${OTHER_RULE}\n`,
    '.claude/rules/tests.md': '---\npaths: ["test/**"]\n---\n- Never mock a module in a test.\n',
  };
  const { claude } = await doctor(files, ['claude']);

  expect(missesOf(claude)).toEqual(['AGENTS.md:1 shadowed']);
  expect(claude.undelivered[0].reason).toContain('CLAUDE.md');
});

const CASES = JSON.stringify([
  { id: 'quoted', prompt: 'Name a type.', checks: [{ id: 'no-any', rule: RULE, must_not: 'any' }] },
  { id: 'unquoted', prompt: 'Which type is banned?', check: 'TypeScript files' },
]);

test('a run spends nothing on a rule that is not delivered', async () => {
  const root = tempRepo({
    'AGENTS.md': `- ${RULE}\n`,
    'CLAUDE.md': `- ${OTHER_RULE}\n`,
    '.agents-bench/cases/a.yaml': CASES,
  });
  const args = ['check', '--agent', 'claude', '--min-compliance', '0.8', '--json'];
  const { exitCode, stdout, requests } = await benchWithStandIn(root, args, { agents: ['claude'] });

  expect(exitCode).toBe(3);
  expect(requests).toEqual([]);
  expect(JSON.parse(stdout)).toMatchObject({ calls: 0, results: [{ gate: 'unmeasured' }, { gate: 'unmeasured' }] });
});

test('a run stops before any call when a hook carries the rule into the hidden arm', async () => {
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'cat style.txt' }] }] };
  const root = tempRepo({
    'AGENTS.md': `- ${RULE}\n`,
    'style.txt': RULE,
    '.claude/settings.json': JSON.stringify({ hooks }),
    '.agents-bench/cases/a.yaml': CASES,
  });
  const { exitCode, stderr, requests } = await benchWithStandIn(root, ['compliance', '--agent', 'claude'], {
    agents: ['claude'],
  });

  expect(exitCode).toBe(2);
  expect(stderr).toContain('AGENTS.md:1: With the instruction files hidden, claude still gives this rule');
  expect(requests).toEqual([]);
});

test("a rule that the agent's own prompt also holds is no leak", async () => {
  const { requests } = await benchWithStandIn(
    tempRepo({ 'AGENTS.md': 'Be brief.', '.agents-bench/cases/a.yaml': CASES }),
    ['compliance', '--agent', 'codex', '--runs', '1', '--max-calls', '1'],
    { agents: ['codex'] },
  );
  const ownLine = requests[0].text.split('\n').find((line) => /^- (Never|Do not) [^.]{30,}\./.test(line));

  expect((await doctor({ 'AGENTS.md': `${ownLine}\n` }, ['codex'])).codex).toMatchObject({
    proven: true,
    problems: [],
  });
});

test('tasks refuses to compare the arms for an agent that reads none of the files', async () => {
  const root = tempRepo({
    '.cursorrules': `- ${RULE}\n`,
    '.agents-bench/tasks/greet/solution/hello.txt': 'Hello\n',
    '.agents-bench/tasks/greet/task.yaml': JSON.stringify({
      task_id: 'greet',
      difficulty: 'L1',
      requirements: ['Add a greeting'],
      success_criteria: { test_cmd: 'test -e hello.txt' },
    }),
  });
  const args = ['tasks', '--agent', 'codex', '--arms', 'present,hidden'];
  const { exitCode, stderr, requests } = await benchWithStandIn(root, args, { agents: ['codex'] });

  expect(stderr).toContain('No rule reaches codex');
  expect({ exitCode, requests }).toEqual({ exitCode: 2, requests: [] });
});
