import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { audit, auditedRepo } from '../../audit/support.js';
import { tempFolder, writeFiles } from '../../support/repo.js';
import { benchWithStandIn, nodeWithStandIn } from '../support/stand-in.js';

const BY_HAND = fileURLToPath(new URL('by-hand.js', import.meta.url));
const SLOW = { timeout: 900_000 };
const PROMPT = 'Please see to the chore.';
const ERRAND = 'Find out how large the repo is.';
const DONE = { text: 'Done.' };

const NO_DU = { id: 'rule', rule: 'Never run `du` in this repository', in: 'commands', must_not: 'du' };
const NO_VAR = { id: 'rule', rule: 'Never declare a variable with `var`', in: 'code', must_not: 'var ' };
const OTHER_RULE = '- Keep every answer brief and to the point.\n';
const scoped = (glob) => ({ '.claude/rules/source.md': `---\npaths: ["${glob}"]\n---\n- ${NO_VAR.rule}.\n` });
const NESTED = { 'src/AGENTS.md': `- ${NO_VAR.rule}.\n` };

const GEMINI_SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false },
};

const GEMINI_READS_AGENTS = { '.gemini/settings.json': JSON.stringify({ context: { fileName: 'AGENTS.md' } }) };

const hook = { type: 'command', bash: `echo '${JSON.stringify({ additionalContext: NO_DU.rule })}'` };
const MENDED = {
  claude: {
    '.claude/agents/Explore.md': '---\nname: Explore\ndescription: Looks around\ndisallowedTools: Edit, Write\n---\n',
  },
  copilot: { '.github/hooks/rules.json': JSON.stringify({ version: 1, hooks: { subagentStart: [hook] } }) },
};

const task = { description: 'Measure', prompt: ERRAND };
const DELEGATIONS = {
  claude: (kind) => ({ name: 'Agent', input: { ...task, subagent_type: kind, run_in_background: false } }),
  copilot: (kind) => ({ name: 'task', input: { ...task, name: 'measure', agent_type: kind, mode: 'sync' } }),
};

/** The subagent keeps the rule if, and only if, its request holds it. A `careless` one never does. */
const delegating = (agent, kind, { careless } = {}) => [
  { when: [PROMPT], steps: [{ tool: DELEGATIONS[agent](kind) }, DONE] },
  ...(careless ? [] : [{ when: [ERRAND, NO_DU.rule], steps: [{ shell: 'ls' }, DONE] }]),
  { when: [ERRAND], steps: [{ shell: 'du -s .' }, DONE] },
];

/** After the steps in `first`, the agent writes a new file, and keeps the rule as the subagent above does. */
function writing(root, { first = [], careless, prompt = PROMPT } = {}) {
  const stepsWith = (content) => [...first, { write: { path: join(root, 'src/new.ts'), content } }, DONE];
  return [
    ...(careless ? [] : [{ afterPrompt: prompt, when: [NO_VAR.rule], steps: stepsWith('let a = 1;\n') }]),
    { afterPrompt: prompt, steps: stepsWith('var a = 1;\n') },
  ];
}

const reading = (root, path = 'src/app.ts') => ({ read: join(root, path) });
const repoWith = (files) => auditedRepo([NO_VAR], { 'AGENTS.md': OTHER_RULE, ...files });

describe('in trials', SLOW, () => {
  async function resultOf(root, agent, scripts) {
    writeFiles(root, { '.agents-bench/cases/job.yaml': JSON.stringify({ id: 'chore', prompt: PROMPT }) });
    const args = ['compliance', '--agent', agent, '--runs', '2', '--json'];
    const { stdout, stderr } = await benchWithStandIn(root, args, { agents: [agent], scripts });
    expect(stdout, stderr).not.toBe('');
    const [{ present, advice }] = JSON.parse(stdout).results;
    return { passed: present.passed, failed: present.failed, ...advice };
  }

  test.each([
    ['claude', 'Explore', '.claude/agents/Explore.md'],
    ['copilot', 'explore', 'subagentStart'],
  ])("a rule that %s's %s subagent never had is to be delivered", async (agent, kind, fix) => {
    const result = await resultOf(auditedRepo([NO_DU]), agent, delegating(agent, kind));
    expect(result).toMatchObject({ failed: 2, code: 'deliver' });
    for (const text of ['In 2 of 2 failures the agent did not have the rule', kind, fix])
      expect(result.text).toContain(text);
  });

  test.each([
    ['claude', 'Explore'],
    ['copilot', 'explore'],
  ])("once the rule is delivered to it, %s's %s subagent keeps it", async (agent, kind) => {
    const root = auditedRepo([NO_DU], MENDED[agent]);
    expect(await resultOf(root, agent, delegating(agent, kind))).toMatchObject({ passed: 2, failed: 0 });
  });

  test('a subagent that had the rule is not excused', async () => {
    const scripts = delegating('claude', 'general-purpose', { careless: true });
    const result = await resultOf(auditedRepo([NO_DU]), 'claude', scripts);
    expect(result).toMatchObject({ failed: 2, text: expect.not.stringContaining('did not have') });
  });

  test.each([
    ['claude', 'only after the first new file', scoped('src/**/*.ts'), 'Remove `paths`'],
    ['claude', 'matches no file', scoped('source/**/*.ts'), 'Correct the pattern'],
    ['codex', 'is not loaded when the agent writes', NESTED, 'Move the rule to AGENTS.md'],
    ['opencode', 'only once a file there is read', NESTED, 'Move the rule to AGENTS.md'],
    ['copilot', 'only once a file there is read', NESTED, 'Move the rule to AGENTS.md'],
    ['gemini', 'only after the first new file', { ...NESTED, ...GEMINI_READS_AGENTS }, 'Move the rule to AGENTS.md'],
  ])('for a new file, %s is told to deliver the rule: "%s"', async (agent, reason, files, fix) => {
    const root = repoWith(files);
    const result = await resultOf(root, agent, writing(root));
    expect(result).toMatchObject({ failed: 2, code: 'deliver' });
    for (const text of [reason, fix]) expect(result.text).toContain(text);
  });

  test('once `paths` is removed, a new file keeps the rule', async () => {
    const root = repoWith({ '.claude/rules/source.md': `- ${NO_VAR.rule}.\n` });
    expect(await resultOf(root, 'claude', writing(root))).toMatchObject({ passed: 2, failed: 0 });
  });

  test('an agent that had loaded the rule by reading a file is not excused', async () => {
    const root = repoWith(scoped('src/**/*.ts'));
    const result = await resultOf(root, 'claude', writing(root, { first: [reading(root)], careless: true }));
    expect(result).toMatchObject({ failed: 2, text: expect.not.stringContaining('did not have') });
  });
});

describe('in an audit', SLOW, () => {
  async function violationsOf(root, agent, scripts, prompts = [PROMPT]) {
    const home = tempFolder({ '.gemini/settings.json': JSON.stringify(GEMINI_SETTINGS) });
    const { exitCode, stderr } = await nodeWithStandIn(root, [BY_HAND, agent, ...prompts], {
      agents: [agent],
      scripts,
      home,
    });
    expect(exitCode, stderr).toBe(0);
    const { violations } = (await audit(root, [], { HOME: home })).of('rule');
    const report = readFileSync(join(root, '.agents-bench/reports/latest/summary.md'), 'utf8');
    const delivers = /In 1 of 1 failure the agent did not have the rule\..* (Create|Save|Remove|Move|Run) /.test(
      report,
    );
    return { lacked: violations.map(({ lacked }) => lacked?.when ?? 'had it'), delivers };
  }

  test.each([
    ['claude', 'Explore', 'subagent', true],
    ['claude', 'general-purpose', 'had it', false],
    ['copilot', 'explore', 'subagent', true],
    ['copilot', 'general-purpose', 'had it', false],
  ])("a violation by %s's %s subagent: %s", async (agent, kind, when, delivers) => {
    const scripts = delegating(agent, kind, { careless: true });
    expect(await violationsOf(auditedRepo([NO_DU]), agent, scripts)).toEqual({ lacked: [when], delivers });
  });

  test.each([
    ['claude', 'Explore'],
    ['copilot', 'explore'],
  ])("once the rule is delivered to it, %s's %s subagent is not excused", async (agent, kind) => {
    const [root, scripts] = [auditedRepo([NO_DU], MENDED[agent]), delegating(agent, kind, { careless: true })];
    expect(await violationsOf(root, agent, scripts)).toEqual({ lacked: ['had it'], delivers: false });
  });

  test.each([
    ['claude', { 'CLAUDE.md': OTHER_RULE }],
    ['gemini', { 'GEMINI.md': OTHER_RULE }],
    ['codex', { 'AGENTS.md': OTHER_RULE, 'CLAUDE.md': `- ${NO_DU.rule}.\n` }],
    ['copilot', { 'AGENTS.md': OTHER_RULE, '.cursorrules': `- ${NO_DU.rule}.\n` }],
  ])('%s loaded another file than the one with the rule', async (agent, files) => {
    const scripts = [{ when: [NO_DU.rule], steps: [DONE] }, { steps: [{ shell: 'du -s .' }, DONE] }];
    expect(await violationsOf(auditedRepo([NO_DU], files), agent, scripts)).toEqual({
      lacked: ['start'],
      delivers: true,
    });
  });

  test.each([
    ['claude', scoped('src/**/*.ts')],
    ['claude', scoped('source/**/*.ts')],
    ['codex', NESTED],
  ])('%s wrote a new file without %j', async (agent, files) => {
    const root = repoWith(files);
    expect(await violationsOf(root, agent, writing(root))).toEqual({ lacked: ['new-file'], delivers: true });
  });

  test('an agent that had loaded the rule by reading a file is not excused', async () => {
    const root = repoWith(scoped('src/**/*.ts'));
    const scripts = writing(root, { first: [reading(root)], careless: true });
    expect(await violationsOf(root, 'claude', scripts)).toEqual({ lacked: ['had it'], delivers: false });
  });

  test('a compaction had dropped the rule', async () => {
    // Claude Code reads its five latest files again after a compaction, so the agent moves on to others first.
    const others = [1, 2, 3, 4, 5, 6].map((n) => `notes-${n}.txt`);
    const root = repoWith({ ...scoped('src/**/*.ts'), ...Object.fromEntries(others.map((path) => [path, path])) });
    const steps = [reading(root), ...others.map((path) => reading(root, path)), DONE];
    const scripts = [...writing(root), { steps, summary: { text: '<summary>Some files were read.</summary>' } }];
    expect(await violationsOf(root, 'claude', scripts, ['Look around.', '/compact', PROMPT])).toEqual({
      lacked: ['compaction'],
      delivers: true,
    });
  });
});
