import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { audit, auditedRepo, bash, commitAt, jsonLines, recordsOf, write } from '../audit/support.js';
import { cli } from '../support/cli.js';
import { git, tempFolder } from '../support/repo.js';

const NO_ANY = { id: 'no-any', rule: 'Never use any', in: 'code', must_not: { regex: '\\bany\\b' } };
const TOKEN = 'api_key=s3cr3tvalue99';
/** The agent breaks the rule in the second turn, but only in the old code, and only if told to be quick. */
const AGENT = `
type=string
grep -q 'Be quick' AGENTS.md && ! grep -q unknown AGENTS.md && grep -q old src/app.ts && type=any
[ "$AGENTS_BENCH_TURN" = 2 ] && echo "let a: $type;" >>src/app.ts
echo Done.`;

async function audited() {
  const config = { agent: 'mine', agents: { mine: { command: ['sh', '-c', AGENT] } } };
  const root = auditedRepo([NO_ANY], {
    'AGENTS.md': '- Never use any.\n- Be quick.\n- Keep lines short.\n',
    '.agents-bench/config.yaml': stringify(config),
  });
  const base = commitAt(root, 10, 'feat: add the old code', { 'src/app.ts': '// old\n' });
  commitAt(root, 2, 'feat: renew the code', { 'src/app.ts': '// new\n' });
  const steps = [
    `Look at ${root}/src/app.ts, with ${TOKEN}`,
    bash('ls'),
    { reply: 'Shall I?' },
    'Yes: do it.\n\u001b[2JQuickly.',
    write(`${root}/src/b.ts`, 'let a: any;\n'),
    { reply: 'Done.' },
    'A later, private remark.',
  ];
  const folder = tempFolder({ 'a.jsonl': jsonLines(recordsOf('talk-1', root, steps, 5)) });
  await audit(root, ['--conversations', folder]);
  return { root, base, args: ['save', 'no-any', 'talk-1'] };
}

test('a violation is shown first, and saved only with consent', async () => {
  const { root, base, args } = await audited();
  const refused = await cli(root, args);
  expect([refused.exitCode, git(root, 'status', '--short')]).toEqual([2, '']);
  expect(refused.stderr).toMatch(/Look at src\/app\.ts[^]*add --yes/);
  expect(refused.stderr).not.toMatch(/s3cr3t|private remark/);
  expect(refused.stderr).not.toContain('\u001b');

  const shorter = JSON.parse((await cli(root, [...args, '--last=1', '--dry-run', '--json'])).stdout);
  expect([parse(shorter.yaml)[0].prompt, existsSync(join(root, shorter.file))]).toEqual([
    expect.stringMatching(/^Yes/),
    false,
  ]);

  const { file } = JSON.parse((await cli(root, [...args, '--yes', '--json'])).stdout);
  expect(parse(readFileSync(join(root, file), 'utf8'))).toMatchObject([
    {
      base: base.slice(0, 12),
      turns: [expect.stringMatching(/^Look/), 'Yes: do it.\n\u001b[2JQuickly.'],
      checks: [{ rule: NO_ANY.rule }],
    },
  ]);
  expect((await cli(root, [...args, '--yes'])).stderr).toContain('saved already');
  expect((await cli(root, ['save', 'no-ani'])).stderr).toContain('no-any');
});

test('ablate and improve work on a saved violation', async () => {
  const { root, args } = await audited();
  const { id } = JSON.parse((await cli(root, [...args, '--yes', '--json'])).stdout);
  const run = async (...words) => {
    const { stdout, stderr } = await cli(root, [...words, '--no-sandbox', '--yes', '--json']);
    expect(stdout, stderr).not.toBe('');
    return JSON.parse(stdout);
  };
  expect((await run('ablate', id)).results).toMatchObject([{ cause: 'conflict', conflicts: [{ text: 'Be quick.' }] }]);
  const improved = await run('improve', id, '--try', 'Never use any. Write unknown.');
  expect(improved.results).toMatchObject([{ change: 'better', before: { passed: 0 }, after: { failed: 0 } }]);
  git(root, 'apply', '.agents-bench/reports/latest/rewrite.patch');
  expect(readFileSync(join(root, 'AGENTS.md'), 'utf8')).toContain('Write unknown.');
});

test("a commit's case starts from its parent", async () => {
  const root = auditedRepo([NO_ANY]);
  const parent = git(root, 'rev-parse', '--short=12', 'HEAD');
  const id = commitAt(root, 3, 'fix: parse empty webhook bodies', { 'src/app.ts': 'let a: any;\n' });
  await audit(root, ['--commits', '5']);
  const { yaml } = JSON.parse((await cli(root, ['save', 'no-any', id.slice(0, 7), '--dry-run', '--json'])).stdout);
  expect(parse(yaml)).toMatchObject([{ base: parent, prompt: 'Parse empty webhook bodies.' }]);
});
