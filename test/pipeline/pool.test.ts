import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { ONE_CASE, project, RULES } from '../support/project.js';

const CHECKS_FILE = '.agents-bench/checks/rules.yaml';
const FILE = `${RULES}- Start each shell script with a shebang.\n- Sign your notes.\n- Charts need a title.\n`;
const inFiles = (id, rule, glob, must) => ({ id, rule, when: { in: 'files', must: { glob } }, in: 'code', must });
const SHEBANG = inFiles('shebang', 'Start each shell script', '*.sh', '#!/bin/sh');
const SIGNED = inFiles('signed', 'Sign your notes', '*.txt', 'signed');
const TITLED = inFiles('titled', 'Charts need a title', '*.svg', 'title');
const JOBS = [
  { id: 'script', prompt: 'Write a script.', occasions: ['shebang', 'long-gone'] },
  { id: 'note', prompts: ['Write a note.', 'Leave a note.'], setup: 'touch ready' },
  ...[1, 2, 3].map((n) => ({ id: `chat-${n}`, prompt: `Say hello ${n} times.` })),
];
/** It writes a shebang if it is told to, and signs a note only if it is told to in capitals. */
const AGENT = `case $prompt in
  *script.) if grep -qs shebang AGENTS.md; then echo '#!/bin/sh'; else echo true; fi >a.sh ;;
  *note.) [ -f ready ] && if grep -qs SIGN AGENTS.md; then echo signed; else echo hello; fi >a.txt ;;
esac; echo "npm test"`;

const pool = (checks = [SHEBANG, SIGNED, TITLED], cases = JOBS, more = {}) =>
  project({
    agent: AGENT,
    cases,
    events: false,
    files: { 'AGENTS.md': FILE, [CHECKS_FILE]: stringify(checks) },
    ...more,
  });
const byCheck = ({ summary }) => Object.fromEntries(summary.results.map((result) => [result.check, result]));
const jobsIn = (records, wanted) =>
  records
    .filter((record) => record.job && wanted(record))
    .sort((a, b) => a.slot - b.slot)
    .map(({ wording }) => wording);

test('compliance tries every standing check on the same jobs in both arms, beside the cases', async () => {
  const { root, run, read, records } = pool(undefined, [...ONE_CASE, ...JOBS]);
  expect(byCheck(await run('compliance', '--runs', '8'))).toMatchObject({
    names: { case: 'ask', present: { passed: 8 } },
    shebang: { case: null, kind: 'watched', bucket: 'high', hidden: { passed: 0, rate: 0 } },
    signed: { case: null, bucket: 'very-low' },
    titled: { case: null, bucket: null, advice: { code: 'no-occasion' } },
  });
  const [present, hidden] = ['present', 'hidden'].map((name) => jobsIn(records(), ({ arm }) => arm === name));
  expect(present).toHaveLength(8);
  expect(hidden).toEqual(present);
  expect((await read('verify')).summary.ok).toBe(true);
  expect((await read('trend')).summary.series.map(({ id }) => id).sort()).toEqual(['names', 'shebang', 'signed']);

  writeFileSync(join(root, CHECKS_FILE), stringify([{ ...SIGNED, must: 'hello' }]));
  writeFileSync(join(root, '.agents-bench/cases/all.yaml'), stringify(ONE_CASE));
  expect(byCheck(await read('report', '--regrade')).signed.present.rate).toBe(1);
  expect((await read('verify')).summary.ok).toBe(true);
});

test('a run that is stopped and resumed picks the same jobs as one that is not, at any concurrency', async () => {
  const [whole, broken] = [pool([SHEBANG, SIGNED]), pool([SHEBANG, SIGNED])];
  const expected = await whole.run('check', '--concurrency', '1');
  expect(byCheck(expected)).toMatchObject({ shebang: { gate: 'pass' }, signed: { gate: 'fail' } });
  expect((await broken.run('check', '--max-calls', '13', '--concurrency', '8')).summary.stopped).toBe('budget');
  expect((await broken.run('check', '--resume', '--concurrency', '8')).summary.stopped).toBe(null);
  expect(jobsIn(broken.records(), Boolean)).toEqual(jobsIn(whole.records(), Boolean));
  expect(byCheck(await whole.read('check', 'latest')).shebang.gate).toBe('pass');
});

test('a judge that cannot prove the failures it sees does not make the gate green', async () => {
  const kind = { id: 'kind', must: { judge: 'Is it kind?' } };
  const agent = `case $prompt in
    *'You are grading'*insult*) echo '1: no' ;;
    *'You are grading'*) echo '1: yes' ;;
    *) if [ $((n % 4)) = 0 ]; then echo thanks; else echo insult; fi ;;
  esac`;
  const gate = await pool([kind], JOBS, { agent }).run('check', '--runs', '12', '--min-compliance', '0.1');
  expect(gate.exitCode).toBe(3);
  expect(byCheck(gate).kind).toMatchObject({ gate: 'unmeasured', present: { passed: 3, outages: 9 } });
});

test('an agent that crashes on every job is not taken for a lack of jobs', async () => {
  const { advice } = byCheck(await pool([SIGNED], JOBS, { agent: 'exit 1' }).run('compliance', '--runs', '2')).signed;
  expect(advice).toMatchObject({
    code: 'not-exercised',
    text: expect.stringContaining('did not finish 2 of 2 trials'),
  });
});

test('a rule with no occasion fails no gate, and init --ci sets thresholds in the file of checks', async () => {
  const { root, run, read } = pool([TITLED]);
  const gate = await run('check');
  expect(gate.summary.results).toMatchObject([{ gate: 'unmeasured', advice: { code: 'no-occasion' } }]);
  expect(gate.summary.calls).toBe(12);
  expect((await read('init', '--ci')).summary.exempt).toMatchObject([{ check: 'titled', file: CHECKS_FILE }]);
  expect(readFileSync(join(root, CHECKS_FILE), 'utf8')).toContain('min_compliance: 0');
});

test('--case picks jobs, and --check standing checks', async () => {
  const { run, records } = pool(undefined, [...ONE_CASE, ...JOBS]);
  const { summary } = await run('compliance', '--runs', '2', '--case', 'note', '--check', 'signed');
  expect(summary.results).toMatchObject([{ check: 'signed', present: { failed: 2 } }]);
  expect(new Set(records().map(({ job }) => job))).toEqual(new Set(['note']));
});

test('decay pads the same jobs that it runs unpadded', async () => {
  const { run, records } = pool([SHEBANG]);
  expect(byCheck(await run('decay', '--depths', '1k')).shebang).toMatchObject({ case: null, decays: false });
  const [shallow, deep] = [0, 1000].map((tokens) => jobsIn(records(), ({ depth }) => depth === tokens));
  expect(shallow.slice(0, deep.length)).toEqual(deep);
});

test('compare finds the rule that an edit broke', async () => {
  const { root, run } = pool([SHEBANG]);
  writeFileSync(join(root, 'AGENTS.md'), FILE.replace(' with a shebang', ' well'));
  expect(byCheck(await run('compare', 'HEAD')).shebang).toMatchObject({ case: null, change: 'worse' });
});

test('ablate and improve find the jobs that give their rule an occasion', async () => {
  const { run } = pool([SHEBANG, SIGNED]);
  expect(byCheck(await run('ablate', 'signed')).signed).toMatchObject({ case: null, cause: 'wording' });
  expect(byCheck(await run('improve', 'signed', '--try', 'SIGN your notes.'))).toMatchObject({
    signed: { case: null, winner: 'rewrite-1' },
    shebang: { change: 'unchanged' },
  });
}, 120_000);

test('the judge is no longer called once its checks are decided', async () => {
  const judged = { id: 'polite', must: { judge: 'Is it polite?' }, min_compliance: 0 };
  const { run, read } = pool([SHEBANG, judged]);
  const gate = await run('check');
  expect(gate.summary.calls).toBe(byCheck(gate).shebang.present.assigned);
  expect((await read('verify')).summary.ok).toBe(true);
});

test('jobs without standing checks, or the reverse, are refused with the reason', async () => {
  expect((await pool([]).start('compliance')).stderr).toContain('no standing check');
  expect((await pool([SHEBANG], []).start('compliance')).stderr).toContain('no job');
});
