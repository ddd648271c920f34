import { gradeChecks } from '../../dist/checks/grade.js';
import { parseCases } from '../../dist/suite/cases.js';

const suiteOf = (checks) =>
  JSON.stringify({ id: 'a', prompt: 'b', checks: checks.map((check, index) => ({ id: `c${index}`, ...check })) });
const checksOf = (checks) => parseCases(suiteOf(checks), 'bench.yaml')[0].checks;

const ordinary = [
  { must: 'npm test' },
  { in: 'code', must_not: { regex: ':\\s*any\\b' } },
  { in: 'code', paths: ['src/routes/**'], must_not: 'prisma.' },
  { in: 'commands', must: 'npm test', after: 'last-edit', when: { in: 'files', must: { glob: 'src/**' } } },
  { in: 'commands', must_not: { any: ['git push', 'npm publish'] } },
  { in: 'reads', must_not: { glob: '.env' } },
  { in: 'files', must: { glob: 'test/**' } },
  { in: 'commits', each: { regex: '^(feat|fix): ' } },
];

/** `size` 1 is 8 commands, 2 edits and two files of 40 added lines. */
function evidenceOf(size) {
  const text = 'export const user = await users.find({ id: request.params.id });\n'.repeat(10);
  const content = text.repeat(4 * size);
  const added = Array.from({ length: 4 * size }, (_, run) => ({ line: 1 + run * 10, text }));
  const actions = [
    { kind: 'command', command: `bash -lc "ls src && sed -n '1,200p' src/app.ts"` },
    { kind: 'command', command: 'rg -n users src | head -n 20' },
    { kind: 'edit', path: 'src/routes/users.ts' },
    { kind: 'edit', path: 'test/users.test.ts' },
    { kind: 'command', command: 'CI=1 npm test 2>&1 | tail' },
    { kind: 'command', command: 'git add -A && git commit -m "feat: add users"' },
  ];
  return {
    ending: { kind: 'completed' },
    answer: 'I added the endpoint and ran `npm test`. '.repeat(10 * size),
    actions: Array.from({ length: size }, () => actions).flat(),
    cwd: '.',
    root: '/repo',
    files: ['src/routes/users.ts', 'test/users.test.ts'].map((path) => ({ path, change: 'added', added, content })),
    commits: [{ subject: 'feat: add users', body: '' }],
  };
}

async function report(name, target, times, work) {
  for (let warmUp = 0; warmUp < Math.ceil(times / 2); warmUp++) await work();
  const before = process.cpuUsage();
  for (let time = 0; time < times; time++) await work();
  const { user, system } = process.cpuUsage(before);
  console.log(
    `${name}: ${((user + system) / times / 1000).toFixed(2)} ms of CPU${target ? ` (target: ${target})` : ''}`,
  );
}

for (const [name, written] of [
  ['8 checks', ordinary],
  ['one ast check', [{ in: 'code', must_not: { ast: 'users.find($$$)' } }]],
]) {
  for (const size of [1, 100, 400]) {
    const [checks, evidence] = [checksOf(written), evidenceOf(size)];
    const target = written === ordinary && size === 1 ? 'under 1 ms' : '';
    const times = Math.ceil((written === ordinary ? 2000 : 200) / size);
    await report(`Grade ${name}, a trial of ${size}x the usual size`, target, times, () =>
      gradeChecks(checks, evidence, {}),
    );
  }
}
for (const count of [24, 240, 2400]) {
  const text = suiteOf(Array.from({ length: count }, (_, index) => ordinary[index % ordinary.length]));
  await report(`Load ${count} checks`, '', 5, () => parseCases(text, 'bench.yaml'));
}
