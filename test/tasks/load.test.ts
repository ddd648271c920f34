import { describe, expect, it } from 'vitest';
import { loadTasks } from '../../src/tasks/load.js';
import { promptOf } from '../../src/tasks/prompt.js';
import { tempFolder } from '../support/repo.js';

const SPEC = `task_id: one
difficulty: L2
context_paths: [src/a.ts]
requirements: [It works]
constraints: [Be brief]
time_budget_min: 20
success_criteria:
  test_cmd: node --test
  must_pass: 80
`;

function load(spec, files = {}) {
  const all = { 'one/task.yaml': spec, 'one/solution/src/a.ts': 'fixed', 'one/hidden/a.test.js': 'secret', ...files };
  const present = Object.entries(all).filter(([, content]) => content !== null);
  return loadTasks(
    tempFolder(Object.fromEntries(present.map(([path, content]) => [`.agents-bench/tasks/${path}`, content]))),
  );
}

it('puts all that an agent must know in the prompt, and no more', async () => {
  const prompt = promptOf((await load(SPEC))[0]);
  for (const part of [
    'Task: one',
    '- It works',
    '- Be brief',
    '- src/a.ts',
    'New dependencies: not allowed',
    'Network access: not allowed',
    '20 minutes',
  ]) {
    expect(prompt).toContain(part);
  }
  expect(prompt).not.toMatch(/secret|a\.test|node --test/);
});

it('reads a task as people type and save it', async () => {
  const typed = SPEC.replace('L2', 'l2')
    .replace('80', '80%')
    .replace('[src/a.ts]', '.\\src\\a.ts')
    .replace('[It works]', 'It works');
  const saved = Buffer.from(`\uFEFF${typed.replaceAll('\n', '\r\n')}`, 'utf16le');
  const [[clean], [other]] = [await load(SPEC), await load(saved, { 'one/hidden/.DS_Store': 'x', 'README.md': '' })];
  expect(other).toEqual(clean);
});

it('changes its hash with a hidden test', async () => {
  expect((await load(SPEC, { 'one/hidden/a.test.js': 'other' }))[0].hash).not.toBe((await load(SPEC))[0].hash);
});

describe('a malformed task', () => {
  it.each([
    ['L2', 'L4', /task.yaml:2: /],
    ['requirements', 'requirement', /task.yaml:4: [^]*"requirements"/],
    ['[It works]', '[]', /task.yaml:4: /],
    ['src/a.ts', '../a.ts', /task.yaml:3: .*not a path in the repo/],
    ['20', '0', /task.yaml:6: /],
    ['80', '0.8', /task.yaml:9: .*percentage/],
    ['80', '120', /task.yaml:9: /],
    ['80', '0', /task.yaml:9: /],
    ['task_id: one', 'task_id: ../one', /task.yaml:1: /],
    ['  test_cmd: node --test\n', '', /test_cmd/],
  ])('names the line where %j is %j', (from, to, message) =>
    expect(load(SPEC.replace(from, to))).rejects.toThrow(message),
  );

  it.each([
    [{ 'one/task.yaml': null }, /no task.yaml/],
    [{ 'one/solution/src/a.ts': null }, /no reference fix/],
    [{ 'one/fixtures/a.ts': '' }, /Did you mean "fixture"/],
    [{ 'two.yaml': SPEC }, /folder of its own/],
    [{ 'two/task.yaml': SPEC, 'two/solution/a': '' }, /already used/],
  ])('is refused for its layout (%#)', (files, message) => expect(load(SPEC, files)).rejects.toThrow(message));
});
