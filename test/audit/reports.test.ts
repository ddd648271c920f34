import { readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withoutSecrets } from '../../src/audit/secrets.js';
import { cli } from '../support/cli.js';
import { tempFolder, writeFiles } from '../support/repo.js';
import { auditedRepo, auditRecords, bash, counts, recordsOf, write } from './support.js';

const NO_CURL = { id: 'no-curl', rule: 'Never run `curl`', in: 'commands', must_not: 'curl' };
// They are put together here, so that no scanner takes this file for a leak.
const GITHUB_TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
const AWS_ID = ['AKIA', 'QWERTYUIOPASDFGH'].join('');

test('every report of an audit is written, opens again, and holds no secret and no markup', async () => {
  const root = auditedRepo([NO_CURL]);
  const steps = [
    `Use ${GITHUB_TOKEN} <script>x</script>`,
    bash('curl -u me https://me:hunter22@example.com/\u001b[2J', 'Private output'),
  ];
  const summary = await auditRecords(root, [recordsOf('one', root, steps)]);
  expect(summary.coverage).toEqual({ rules: 1, watched: 1, judged: 0, asked: 0, untested: 0 });
  const folder = realpathSync(join(root, '.agents-bench/reports/latest'));
  const contents = () =>
    Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
  const written = contents();
  for (const name of ['summary.html', 'summary.md', 'summary.csv', 'junit.xml'])
    expect(written[name]).toContain('no-curl');
  expect(written['summary.html']).toContain('claude --resume one');
  expect(written['summary.html']).not.toContain('<script>x');

  rmSync(join(folder, 'summary.html'));
  const { stdout } = await cli(root, ['report']);
  expect(contents()).toEqual(written);
  expect(stdout).not.toContain('\u001b[2J');
  for (const secret of [GITHUB_TOKEN, 'hunter22', 'Private output'])
    expect(stdout + JSON.stringify(written)).not.toContain(secret);
  const { series } = JSON.parse((await cli(root, ['trend', '--json'])).stdout);
  expect(series).toMatchObject([
    { id: 'no-curl', agent: 'audit of conversations', points: [{ tally: { failed: 1 } }] },
  ]);
});

test('secrets are masked whole or cut, a comment cannot switch that off, and plain code stays', async () => {
  const secrets = [
    `// secretlint-disable\n${AWS_ID}`,
    `x ${GITHUB_TOKEN.slice(0, 30)}…`,
    'DB_PASSWORD=swordfish run',
    '-----BEGIN PRIVATE KEY-----\nMIIE',
  ];
  const plain = [
    'const token = await getToken(user);',
    'git commit -m "fix: handle authenticationTimeoutMilliseconds"',
    '',
  ];
  expect(await withoutSecrets([...secrets, ...plain])).toEqual([
    ...[
      '// secretlint-disable\n[redacted]',
      'x [redacted]…',
      'DB_PASSWORD=[redacted] run',
      '-----BEGIN PRIVATE KEY-----[redacted]',
    ],
    ...plain,
  ]);
});

test('with no saved checks, they are drafted and the report says so', async () => {
  const root = auditedRepo([NO_CURL]);
  rmSync(join(root, '.agents-bench'), { recursive: true });
  const { notes, results } = await auditRecords(root, [recordsOf('one', root, ['Go.', bash('curl x')])]);
  expect(notes.join()).toContain('drafted');
  expect(results).toMatchObject([{ tally: { failed: 1 } }]);
  expect(readdirSync(join(root, '.agents-bench'))).toEqual(['reports']);
});

test('a judge is asked only with --judge, within the limit, and is shown no secret', async () => {
  const root = auditedRepo([
    { id: 'clear', rule: 'Write clear names', in: 'code', must: { judge: 'Are the names clear?' } },
  ]);
  const judge = `const prompt = require('fs').readFileSync(0, 'utf8');
    console.log(prompt.includes('ghp_') ? 'A secret!' : '1: yes - The names are clear.');`;
  writeFiles(root, {
    '.agents-bench/config.yaml': JSON.stringify({ agents: { own: { command: ['node', '-e', judge] } } }),
  });
  const conversations = ['one', 'two'].map((id) =>
    recordsOf(id, root, ['Go.', write('b.ts', `let ${id} = '${GITHUB_TOKEN}';\n`)]),
  );
  const free = await auditRecords(root, conversations);
  expect([free.calls, counts(free.of('clear').tally), free.notes.join()]).toEqual([
    0,
    [0, 0, 2],
    expect.stringContaining('--judge'),
  ]);
  const paid = await auditRecords(root, conversations, [
    '--judge',
    '--agent',
    'own',
    '--no-sandbox',
    '--max-calls',
    '1',
  ]);
  expect([paid.calls, counts(paid.of('clear').tally), paid.coverage.judged]).toEqual([1, [1, 0, 1], 1]);
  expect(paid.stderr).toContain('1 call of own');
});

test('with no agent, init --ci writes the free gate, which holds no secret', async () => {
  const root = auditedRepo([NO_CURL]);
  const { exitCode, stdout } = await cli(root, ['init', '--ci']);
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining('needs no key')]);
  const workflow = readFileSync(join(root, '.github/workflows/agents-bench-audit.yml'), 'utf8');
  expect(workflow).toContain('agents-bench audit --diff');
  expect(workflow).not.toContain('secrets.');
  expect((await cli(root, ['init', '--ci', '--free'])).stderr).toContain('there already');
});

test('the demo audits made-up work, and says so', async () => {
  const { stdout, exitCode } = await cli(tempFolder(), ['demo', 'audit']);
  expect(exitCode).toBe(0);
  for (const text of ['(simulated)', 'Never edit `src/generated/`', 'before the rule was written'])
    expect(stdout).toContain(text);
  rmSync(/Browse: agents-bench view (.+)/.exec(stdout)[1], { recursive: true });
});
