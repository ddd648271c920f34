import { expect, test } from 'vitest';
import { git, tempRepo } from '../../support/repo.js';
import { benchWithStandIn } from '../support/stand-in.js';
import { followFix } from './follow-fix.js';

/** Each test runs doctor twice, and doctor starts a CLI about ten times. */
const SLOW = { timeout: 900_000 };
const NESTED = 'api/AGENTS.md';
const SCOPED = '.claude/rules/source.md';
const DEAD = '.claude/rules/dead.md';
const APPLIED = '.github/instructions/source.instructions.md';

const skill = (name, description = `Use when the work is about ${name} for the dashboard.`) =>
  `---\nname: ${name}\ndescription: ${description}\n---\nDo it in teal.\n`;

const FILES = {
  'AGENTS.md': '- Never use `any` in TypeScript files of this project.\n',
  [NESTED]: '- Validate the body of every request with zod.\n',
  'api/a.ts': '',
  'src/a.ts': '',
  '.claude/skills/charts/SKILL.md': skill('charts'),
  '.agents/skills/deploys/SKILL.md': skill('deploys'),
};

/** For each agent: its own files, the subagents that it has, each `when` and file that it loses, and its missing skills. */
const AGENTS = {
  claude: {
    files: {
      'CLAUDE.md': '@AGENTS.md\n',
      'api/CLAUDE.md': '@AGENTS.md\n',
      [SCOPED]: '---\npaths: ["src/**/*.ts"]\n---\n- Start every source file with a licence header.\n',
      [DEAD]: '---\npaths: ["lib/**/*.ts"]\n---\n- Never export a default from a library module.\n',
      '.claude/agents/reviewer.md': '---\nname: reviewer\ndescription: Reviews\nomitClaudeMd: true\n---\nReview.\n',
    },
    subagents: ['Explore', 'Plan', 'general-purpose', 'reviewer'],
    compaction: true,
    lost: { subagent: ['AGENTS.md'], 'new-file': [DEAD, SCOPED, NESTED], compaction: [SCOPED, NESTED] },
    missing: ['deploys'],
  },
  codex: {
    subagents: ['default'],
    compaction: true,
    lost: { 'new-file': [NESTED] },
    missing: ['deploys', 'charts'],
  },
  opencode: { subagents: ['explore', 'general'], compaction: false, lost: { 'new-file': [NESTED] }, missing: [] },
  gemini: {
    files: { '.gemini/settings.json': JSON.stringify({ context: { fileName: 'AGENTS.md' } }) },
    subagents: ['codebase_investigator', 'cli_help', 'generalist'],
    compaction: false,
    // It sends a nested file only once, to whichever subagent reads there first.
    lost: { 'new-file': [NESTED], subagent: [NESTED] },
    missing: ['charts'],
  },
  copilot: {
    files: { [APPLIED]: '---\napplyTo: "src/**/*.ts"\n---\n- Keep every function under forty lines long.\n' },
    subagents: ['explore', 'task', 'general-purpose'],
    compaction: true,
    lost: { subagent: ['AGENTS.md'], 'new-file': [APPLIED, NESTED], compaction: [APPLIED, NESTED] },
    missing: [],
  },
};

async function doctor(root, agent) {
  const before = git(root, 'status', '--porcelain', '--ignored');
  const args = ['doctor', '--agent', agent, '--json'];
  const { stdout, stderr, exitCode, requests } = await benchWithStandIn(root, args, { agents: [agent] });
  expect(exitCode, stderr + stdout).toBe(0);
  expect(requests).toEqual([]);
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe(before);
  return JSON.parse(stdout).agents[0];
}

function followAll(root, findings) {
  for (const finding of new Map(findings.map((one) => [one.file + one.fix, one])).values()) followFix(root, finding);
}

test.each(Object.keys(AGENTS))('doctor finds what %s loses, and its fixes mend all of it', SLOW, async (agent) => {
  const { files, subagents, compaction, lost, missing } = AGENTS[agent];
  const root = tempRepo({ ...FILES, ...files });
  const before = await doctor(root, agent);

  expect(before.undelivered).toEqual([]);
  expect(before.probed).toMatchObject({ subagents: expect.arrayContaining(subagents), compaction });
  expect.soft(before.unprobed.map(({ when }) => when)).toEqual(compaction ? [] : ['compaction']);
  const wanted = Object.entries(lost).flatMap(([when, paths]) => paths.map((path) => `${when} ${path}`));
  const found = new Set(before.lost.map(({ when, file }) => `${when} ${file}`));
  expect.soft(found, JSON.stringify(before.lost, null, 1)).toEqual(new Set(wanted));
  const faulty = before.skills.filter(({ description }) => description !== 'whole');
  expect.soft(faulty.map(({ name }) => name)).toEqual(missing);

  followAll(root, [...before.lost, ...faulty]);
  const after = await doctor(root, agent);
  expect(after).toMatchObject({ undelivered: [], lost: [], probed: { compaction } });
  expect(after.probed.subagents.toSorted()).toEqual(before.probed.subagents.toSorted());
  expect(after.skills.map(({ description }) => description)).toEqual(['whole', 'whole']);
});

const OWN = '- Always write commit subjects in the imperative mood.\n';
const FOREIGN = {
  '.cursor/rules/style.mdc': '---\nalwaysApply: true\n---\n- Never call the database from a route handler.\n',
};
const UTF16 = Buffer.from('\uFEFF- Indent every file with two spaces and no tabs.\n', 'utf16le');

test.each([
  [
    'claude',
    { 'CLAUDE.md': `${OWN}\n<!--\n- Never log the password of a user.\n-->\n`, '.claude/rules/wide.md': UTF16 },
    ['garbled', 'shadowed', 'stripped', 'unread'],
  ],
  ['codex', { 'CLAUDE.md': OWN }, ['unread']],
  ['opencode', { 'CLAUDE.md': OWN }, ['shadowed', 'unread']],
  ['gemini', { 'GEMINI.md': OWN, 'CLAUDE.md': '- Never log the password of a user.\n' }, ['unread']],
  ['copilot', {}, ['unread']],
])('the rules that never reach %s arrive once the fixes are followed', SLOW, async (agent, files, causes) => {
  const root = tempRepo({ 'AGENTS.md': FILES['AGENTS.md'], [NESTED]: FILES[NESTED], ...FOREIGN, ...files });
  const { undelivered } = await doctor(root, agent);
  expect.soft(new Set(undelivered.map(({ cause }) => cause))).toEqual(new Set(causes));

  followAll(root, undelivered);
  expect(await doctor(root, agent)).toMatchObject({ proven: true, undelivered: [] });
});

test('a rule that only a hook gives to the main agent reaches subagents once it is moved', SLOW, async () => {
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'cat GEMINI.md || true' }] }] };
  const root = tempRepo({
    'CLAUDE.md': OWN,
    'GEMINI.md': FILES['AGENTS.md'],
    '.claude/settings.json': JSON.stringify({ hooks }),
  });
  const { lost } = await doctor(root, 'claude');
  expect(lost).toContainEqual(expect.objectContaining({ file: 'GEMINI.md', fix: 'Move the rule to CLAUDE.md.' }));

  followAll(root, lost);
  expect(await doctor(root, 'claude')).toMatchObject({ proven: true, undelivered: [], lost: [] });
});

test('the terminal shows a lost rule with its place and its fix', async () => {
  const root = tempRepo({ 'AGENTS.md': FILES['AGENTS.md'] });
  const { stdout } = await benchWithStandIn(root, ['doctor', '--agent', 'claude'], { agents: ['claude'] });
  expect(stdout).toMatch(/1 rule is lost in a subagent\s+The Explore and Plan .*\s+AGENTS.md:1 .*\s+Fix: Create/);
  expect(stdout).toContain('No rule is lost after a compaction');
});

test('doctor tells a cut description from one that is absent or hidden on purpose', SLOW, async () => {
  const root = tempRepo({
    '.claude/skills/long/SKILL.md': skill(
      'long',
      Array.from({ length: 200 }, (_, n) => `Use for chart ${n}.`).join(' '),
    ),
    '.claude/skills/bare/SKILL.md': '---\nname: bare\n---\nDo it in teal.\n',
    '.claude/skills/manual/SKILL.md': skill('manual', 'Ships a release to all users\ndisable-model-invocation: true'),
  });
  const { skills } = await doctor(root, 'claude');
  expect(Object.fromEntries(skills.map(({ name, description }) => [name, description]))).toEqual({
    bare: 'missing',
    long: 'cut',
    manual: 'manual',
  });

  followAll(
    root,
    skills.filter(({ fix }) => fix),
  );
  const after = await doctor(root, 'claude');
  expect(after.skills.map(({ description }) => description)).toEqual(['whole', 'whole', 'manual']);
});

test('a skill that a setting turns off is not sent, until its description is copied', SLOW, async () => {
  const root = tempRepo({
    '.agents/skills/deploys/SKILL.md': skill('deploys'),
    'opencode.json': JSON.stringify({ permission: { skill: { deploys: 'deny' } } }),
  });
  const { skills } = await doctor(root, 'opencode');
  expect(skills).toMatchObject([{ description: 'missing', reason: expect.stringContaining('a setting') }]);

  followAll(root, skills);
  expect((await doctor(root, 'opencode')).skills).toMatchObject([{ description: 'whole' }]);
});
