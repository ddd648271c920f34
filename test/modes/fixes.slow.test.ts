import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { cli } from '../support/cli.js';
import { fingerprint, ONE_CASE, project, RULES } from '../support/project.js';
import { commitAll, git, tempFolder, writeFiles } from '../support/repo.js';

const says = (condition) => `if ${condition}; then echo "npm test"; else echo "make check"; fi`;
const has = (text) => `grep -rqs --include='*.md' '${text}' .`;
const sections = ['Style', 'Docs', 'Git']
  .map((name) => `\n## ${name}\n\n- Keep ${name} tidy.\n- Review ${name} weekly.\n`)
  .join('');

describe('ablate', () => {
  test('names two independent conflicts, one of them in an imported document', async () => {
    const { run } = project({
      agent: says(`! ${has('Review Docs')} && ! ${has('Prefer make')}`),
      files: { 'AGENTS.md': `${RULES}${sections}\n@docs/more.md\n`, 'docs/more.md': '# More\n\n- Prefer make.\n' },
    });
    const { exitCode, summary } = await run('ablate', 'names');
    expect([exitCode, summary.results[0].cause]).toEqual([0, 'conflict']);
    expect(summary.results[0].conflicts).toMatchObject([
      { file: 'AGENTS.md', line: 13 },
      { file: 'docs/more.md', line: 3 },
    ]);
  });

  test('blames the wording when the rule alone does no better', async () => {
    const { run } = project({ agent: 'echo make', files: { 'AGENTS.md': RULES + sections } });
    expect((await run('ablate', 'names')).summary.results[0]).toMatchObject({ cause: 'wording', conflicts: [] });
  });
});

describe('improve', () => {
  const cases = [
    { ...ONE_CASE[0], prompt: undefined, prompts: ['Seen wording?', 'Unseen wording?'] },
    { id: 'tone', prompt: 'Hello', checks: [{ id: 'polite', must: 'please' }] },
  ];
  const agent = (politeIf = 'true') => `
    case "$prompt" in
      *Propose*) echo "$prompt" >"$SHARED/proposer"; echo '<rewrite>Test it.</rewrite> <rewrite>Only ever test by npm.</rewrite>';;
      Hello) if ${politeIf}; then echo please; else echo no; fi;;
      *) ${says(has('Only ever'))};;
    esac`;

  test("proves the agent's rewrite on a wording that it never saw, and gives a patch that applies", async () => {
    const { run, read, root, latest, shared, calls, records } = project({ agent: agent(), cases });
    const before = fingerprint(root);
    const { exitCode, summary } = await run('improve', 'names');
    expect([exitCode, summary.calls]).toEqual([0, calls()]);
    expect(summary.results).toMatchObject([
      { winner: 'rewrite-2', change: 'better' },
      { check: 'polite', change: 'unchanged' },
    ]);
    expect(readFileSync(join(shared, 'proposer'), 'utf8')).toMatch(/Seen wording/);
    expect(readFileSync(join(shared, 'proposer'), 'utf8')).not.toMatch(/Unseen/);
    const confirming = records().find(({ stage }) => stage === 'confirm');
    expect(readFileSync(join(latest(), 'trials', confirming.id, 'prompt.txt'), 'utf8')).toBe('Unseen wording?');

    expect(fingerprint(root)).toEqual(before);
    git(root, 'apply', join(latest(), 'rewrite.patch'));
    expect(readFileSync(join(root, 'AGENTS.md'), 'utf8')).toBe('# Rules\n\n- Only ever test by npm.\n');

    expect((await read('verify')).exitCode).toBe(0);
    writeFiles(latest(), { 'rewrite.patch': 'another' });
    expect((await read('verify')).summary.problems).toMatchObject([{ text: expect.stringContaining('rewrite.patch') }]);
  });

  test('offers no patch when another rule gets worse', async () => {
    const { run } = project({ agent: agent(`! ${has('Only ever')}`), cases });
    const { summary } = await run('improve', 'names', '--try', 'Only ever test by npm.');
    expect([summary.results[0].regressions, summary.offers]).toEqual([['polite'], []]);
  });

  test('takes no prose, and no text with unseen characters, for a rewrite', async () => {
    const reply = 'Prose</rewrite><rewrite>A\x1b[8m</rewrite><rewrite>B\u202E</rewrite><rewrite>C\r\n試験</rewrite>';
    const { run, latest } = project({
      agent: 'case "$prompt" in *Propose*) cat reply.txt;; *) echo no;; esac',
      files: { 'reply.txt': reply },
    });
    await run('improve', 'names', '--runs', '1');
    const { design } = JSON.parse(readFileSync(join(latest(), 'plan.json'), 'utf8'));
    expect(Object.values(design.rewrites)).toEqual(['C\n試験']);
  });

  test('shows the rewrites that were paid for, though their run cannot start', async () => {
    const { run, root } = project({ agent: agent(), cases });
    await run('compliance', '--runs', '2');
    const config = parse(readFileSync(join(root, '.agents-bench/config.yaml'), 'utf8'));
    writeFiles(root, { '.agents-bench/config.yaml': stringify({ ...config, prepare: 'exit 1' }) });
    expect(await run('improve', 'names')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('2. Only ever test by npm.'),
    });
  });

  test("refuses the rule's own words as a rewrite", async () => {
    expect((await project().run('improve', 'names', '--try', 'Run the tests with `npm test`.')).exitCode).toBe(2);
  });

  test.each([75, 77])('an outage of the proposer (exit %i) is no measurement', async (code) => {
    const { run } = project({ agent: `case "$prompt" in *Propose*) exit ${code};; esac; echo no` });
    expect(await run('improve', 'names')).toMatchObject({ exitCode: 3, summary: { stopped: 'outage' } });
  });

  test('says so when no rewrite did better', async () => {
    const { exitCode, summary } = await project({ agent: agent(), cases }).run('improve', 'names', '--try', 'Test it.');
    expect([exitCode, summary.results[0].advice.code, summary.offers]).toEqual([0, 'no-gain', []]);
  });

  test('asks for no rewrite of a rule that never fails', async () => {
    const { summary } = await project().run('improve', 'names');
    expect(summary.results[0].advice.code).toBe('not-rewritten');
  });
});

describe('compare', () => {
  const atWork = (id, rule) => ({ id, rule, in: 'files', must: { glob: 'made.txt' } });
  const PACKAGE = { 'package.json': '{ "scripts": { "test": "node --test" } }' };
  const working = (...checks) => ({ id: 'work', prompt: 'Do it.', checks });

  test('an edit that loses a rule is worse, with its change in tokens', async () => {
    const { run, root } = project();
    writeFiles(root, { 'AGENTS.md': '# Rules\n' });
    const { exitCode, summary } = await run('compare', 'HEAD');
    expect([exitCode, summary.results[0].change]).toEqual([1, 'worse']);
    expect(summary.edit.tokens.after).toBeLessThan(summary.edit.tokens.before);
  });

  test('an edit to an imported document is an edit', async () => {
    const { run, root } = project({
      agent: says(has('npm test')),
      files: { 'AGENTS.md': '@rules.md\n', 'rules.md': RULES },
    });
    writeFiles(root, { 'rules.md': '# Rules\n' });
    expect((await run('compare', 'HEAD')).exitCode).toBe(1);
  });

  test('so is the loss of an imported document', async () => {
    const { run, root } = project({
      agent: says(has('npm test')),
      files: { 'AGENTS.md': '@rules.md\n', 'rules.md': RULES },
    });
    rmSync(join(root, 'rules.md'));
    expect((await run('compare', 'HEAD')).exitCode).toBe(1);
  });

  test('so is a new document that was imported all along, unless it has no history', async () => {
    const { run, root } = project({
      agent: says(has('npm test')),
      files: { 'AGENTS.md': `# Rules\n\n@docs/rules.md @mine/deep/rules.md @clone/rules.md\n`, '.gitignore': 'mine/' },
      cases: [{ id: 'ask', prompt: 'How?', check: 'npm test' }],
    });
    writeFiles(root, { 'mine/deep/rules.md': '- Be brief.\n', 'clone/rules.md': '- Be kind.\n' });
    git(join(root, 'clone'), 'init', '-q');
    expect((await run('compare', 'HEAD')).summary.edit.isEmpty).toBe(true);
    writeFiles(root, { 'docs/rules.md': RULES });
    expect((await run('compare', 'HEAD')).summary.results[0].change).toBe('better');
  });

  test('fetches nothing into a partial clone, and says how to get what it lacks', async () => {
    const { root } = project();
    writeFiles(root, { 'AGENTS.md': RULES + sections });
    commitAll(root, 'docs: add rules');
    git(root, 'config', 'uploadpack.allowFilter', 'true');
    const partial = tempFolder();
    git(partial, 'clone', '-q', '--filter=blob:none', `file://${root}`, '.');
    const before = fingerprint(partial);
    const { exitCode, stderr } = await cli(partial, ['compare', 'HEAD~1', '--no-sandbox', '--dry-run']);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('git fetch --refetch')]);
    expect(fingerprint(partial)).toEqual(before);
  });

  test('--prune keeps a rule that helped, though its check quoted it only afterwards', async () => {
    const agent = 'echo Done.; if [ -f AGENTS.md ]; then touch made.txt; else touch other.txt; fi';
    const { run, root } = project({ agent, cases: [working(atWork('makes'))] });
    expect((await run('compliance')).summary.results[0].effect).toBe('helps');
    writeFiles(root, { '.agents-bench/cases/all.yaml': stringify([working(atWork('makes', 'Run the tests'))]) });
    expect(await run('compare', '--prune')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('found a redundant'),
    });
  });

  test('--prune gives no patch until the checks of the rules taken out are shown to hold', async () => {
    const check = { ...atWork('makes', 'Run the tests'), when: { in: 'files', must: { glob: '*' } } };
    const cases = [working(check), { id: 'tone', prompt: 'Hello', check: 'npm' }];
    const agent = 'echo npm test; [ -f "$SHARED/mute" ] && ! grep -q npm AGENTS.md || touch made.txt';
    const { run, shared } = project({ agent, cases, files: PACKAGE });
    await run('compliance');
    writeFiles(shared, { mute: '' });
    const { results, offers, notes } = (await run('compare', '--prune')).summary;
    expect([results.map(({ change }) => change), offers]).toEqual([['unclear', 'unchanged'], []]);
    expect(notes.join()).toContain('No patch is offered');
  });

  test('--prune takes out nothing that was only asked about, nor a step of a sequence', async () => {
    const kept = `${RULES}\n## Models\n\n1. Run \`make gen\`.\n2. Commit the result.\n\n## Style\n\n`;
    const quiz = { id: 'quiz', prompt: 'Indent?', checks: [{ id: 'says-tabs', rule: 'Use tabs', must: 'npm' }] };
    const { run, root, latest } = project({
      agent: 'touch made.txt; echo npm test',
      cases: [...ONE_CASE, quiz, working(atWork('step', 'Run `make gen`'), atWork('tabs', 'Use tabs'))],
      files: { 'AGENTS.md': `${kept}- Use tabs.\n` },
    });
    const { results } = (await run('compliance')).summary;
    expect(new Set(results.map(({ effect }) => effect))).toEqual(new Set(['redundant']));
    expect((await run('compare', '--prune', '--check', 'says-tabs')).exitCode).toBe(2);
    await run('compare', '--prune');
    git(root, 'apply', join(latest(), 'prune.patch'));
    expect(readFileSync(join(root, 'AGENTS.md'), 'utf8')).toBe(kept);
  });

  test('--prune takes out no rule that compliance would keep', async () => {
    const agent = 'echo Done.; if [ $((n % 2)) = 0 ]; then touch made.txt; else touch other.txt; fi';
    const { run } = project({ agent, cases: [working(atWork('makes', 'Run the tests'))], files: PACKAGE });
    const [result] = (await run('compliance', '--runs', '60')).summary.results;
    expect([result.effect, result.advice.isRemovable]).toEqual(['redundant', undefined]);
    expect((await run('compare', '--prune', '--dry-run')).exitCode).toBe(2);
  });

  test('no edit costs no call', async () => {
    const { run, calls } = project();
    const { exitCode, summary } = await run('compare', 'main');
    expect([exitCode, summary.results[0].change, calls()]).toEqual([0, 'unchanged', 0]);
  });

  test('--prune takes out a redundant rule, and never a prohibition', async () => {
    const bans = [
      'Never use yarn.',
      'Use pnpm. Do not use bun.',
      'Write `unknown`, never `any`.',
      '使用中文，不要用英文。',
    ];
    const list = bans.map((ban) => `- ${ban}\n`).join('');
    const checks = ['Run the tests', ...bans].map((rule, at) => atWork(`rule-${at}`, rule));
    const { run, root, latest } = project({
      agent: 'touch made.txt; echo Done.',
      cases: [working(...checks)],
      files: { ...PACKAGE, 'AGENTS.md': RULES + list },
    });
    expect((await run('compare', '--prune')).stderr).toContain('compliance" first');
    const { results } = (await run('compliance')).summary;
    expect(results.filter(({ advice }) => advice.isRemovable).map(({ check }) => check)).toEqual(['rule-0']);
    expect((await run('compare', '--prune')).exitCode).toBe(0);
    git(root, 'apply', join(latest(), 'prune.patch'));
    expect(readFileSync(join(root, 'AGENTS.md'), 'utf8')).toBe(`# Rules\n\n${list}`);
  });
});

test.each([
  [['ablate', 'nmaes'], /"names"/],
  [['ablate', 'names', '--case', 'aks'], /"ask"/],
  [['improve', 'nmaes'], /"names"/],
  [['compare', 'mian'], /"main"/],
])('%j exits 2 and suggests the nearest', async (args, nearest) => {
  expect(await project().run(...args)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(nearest) });
});
