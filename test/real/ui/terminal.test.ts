import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { audit, auditedRepo, bash, jsonLines, recordsOf } from '../../audit/support.js';
import { storeRun } from '../../report/runs.js';
import { hostileSamples, samples } from '../../report/samples.js';
import { storeTaskRun } from '../../scoring/task-run.js';
import { git, tempFolder, tempRepo } from '../../support/repo.js';
import { openTerminal } from '../../support/tmux.js';

const RESTORED = '0 1 1';
const MODES = '#{alternate_on} #{cursor_flag} #{wrap_flag}';

function terminalIn(cwd) {
  const terminal = openTerminal(tempFolder(), { cwd });
  onTestFinished(() => void terminal.close());
  return terminal.ready();
}

function repoWith(checks, agent = 'echo yes') {
  const listed = Array.from({ length: checks }, (_, index) => ({ id: `check-${index}`, must: 'yes' }));
  return tempRepo({
    'AGENTS.md': '- Say yes.\n',
    '.agents-bench/config.yaml': JSON.stringify({ agents: { mine: { command: ['sh', '-c', agent] } } }),
    '.agents-bench/cases/a.yaml': JSON.stringify({ id: 'a', prompt: 'Well?', checks: listed }),
  });
}

test('init gives its result, quotes the calls for more patterns, and asks', async () => {
  const reply = [{ id: 'yes', rule: 1, must_not: 'no', examples: { pass: ['yes'], fail: ['no'] } }];
  const terminal = await terminalIn(
    tempRepo({
      'AGENTS.md': '- Never say no.\n',
      '.agents-bench/config.yaml': JSON.stringify({
        agent: 'mine',
        agents: { mine: { command: ['echo', JSON.stringify(reply)] } },
      }),
    }),
  );
  terminal.type('agents-bench init --no-sandbox');
  await terminal.waitFor(/1 of 1 rule[^]*at most 2\s+calls[^]*Ask mine\?/);
  terminal.type('y');
  expect(await terminal.waitFor(/This took/)).toContain('replaced the judge of 1 rule. This took 1 call');
});

test('save shows the private text, and writes it only after a yes', async () => {
  const root = auditedRepo([{ id: 'no-push', in: 'commands', must_not: 'git push' }]);
  const records = recordsOf('talk-1', root, ['A private request.', bash('git push')], 5);
  await audit(root, ['--conversations', tempFolder({ 'a.jsonl': jsonLines(records) })]);
  const terminal = await terminalIn(root);
  terminal.type('agents-bench save no-push; echo first $?');
  await terminal.waitFor(/A private request[^]*Save it\?/);
  terminal.type('n');
  await terminal.waitFor(/Nothing was saved[^]*first 0/);
  expect(git(root, 'status', '--short')).toBe('');
  terminal.type('agents-bench save no-push');
  await terminal.waitFor(/first 0[^]*Save it\?/);
  terminal.type('y');
  await terminal.waitFor(/agents-bench improve no-push-/);
  expect(git(root, 'status', '--short')).toContain('.agents-bench/cases/');
});

describe('a run', () => {
  const run = 'agents-bench compliance --agent mine --no-sandbox';

  test('asks before it starts, ignores a bare Enter, and asks again after the first rounds', async () => {
    const terminal = await terminalIn(repoWith(1));
    terminal.type(`${run}; echo exit $?`);
    await terminal.waitFor(/Start\? \[y\/n\]/);
    terminal.press('Enter');
    terminal.type('maybe');
    terminal.type('y');
    await terminal.waitFor(/First look[^]*Violations so far[^]*Still to come[^]*\[y\/n\]/);
    terminal.type('y');
    const text = await terminal.waitFor(/exit 0/);
    expect(text).toMatch(/Plan: compliance\n +Agent[^]*^Start\? \[y\/n\] y$[^]*✓ Knows/m);
    expect(text).not.toMatch(/Working|so far\n/);
    expect(terminal.state(MODES)).toBe(RESTORED);
  });

  test('ends with 130 on Ctrl-C at a question', async () => {
    const terminal = await terminalIn(repoWith(1));
    terminal.type(run);
    await terminal.waitFor(/Start\?/);
    terminal.press('C-c');
    await terminal.waitFor(/\[y\/n\]\n[^]*\$\s*$/);
    terminal.type('echo exit $?');
    await terminal.waitFor(/exit 130/);
  });

  test('takes Ctrl-D at a question for no', async () => {
    const terminal = await terminalIn(repoWith(1));
    terminal.type(`${run}; echo exit $?`);
    await terminal.waitFor(/Start\?/);
    terminal.press('C-d');
    expect(await terminal.waitFor(/exit 0/)).not.toContain('Report:');
  });

  test('keeps the scrollback when the window gets lower than the live view', async () => {
    const terminal = await terminalIn(repoWith(60, 'sleep 1; echo yes'));
    terminal.type(`seq 100; ${run} --yes --runs 200`);
    await terminal.waitFor(/and \d+ more\n.* of 400 trials/);
    terminal.resize(60, 8);
    await terminal.waitFor(/and 57 more\n.* of 400 trials/);
    terminal.press('C-c');
    expect(await terminal.waitFor(/Resume: [^]*\n\$/)).toMatch(/^1\n2\n[^]*^100\n/m);
  });

  test('with more checks than rows, leaves no frame behind, and reports after Ctrl-C', async () => {
    const terminal = await terminalIn(repoWith(60, 'sleep 1; echo yes'));
    terminal.type(`${run} --yes --runs 200`);
    await terminal.waitFor(/and \d+ more\n.* [2-9] of 400 trials/);
    terminal.resize(80, 40);
    await terminal.waitFor(/check-30 +100%/);
    terminal.press('C-c');
    const text = await terminal.waitFor(/Resume: .*\n\$/);
    expect(text).toContain('Plan: compliance');
    expect(text).not.toMatch(/so far\n|of 400 trials/);
    expect(terminal.state(MODES)).toBe(RESTORED);
  });
});

describe('view', () => {
  test.each([
    ['q', 0],
    ['C-c', 130],
  ])('survives a resize, and %s restores the terminal', async (key, code) => {
    const { folder } = storeRun(tempFolder(), samples.compliance);
    const terminal = await terminalIn();
    terminal.type(
      `seq 100; before=$(stty -g); CI=true agents-bench view ${folder}; echo exit $?; [ $before = $(stty -g) ] && echo same' 'modes`,
    );
    await terminal.waitFor(/> +Keep database calls out/);
    terminal.press('Down', 'Enter');
    await terminal.waitFor(/› no-any/);
    for (const [width, height] of [
      [50, 12],
      [120, 40],
    ]) {
      terminal.resize(width, height);
      const text = await terminal.waitFor(
        new RegExp(`› no-any\\n─{${width}}\\n(.*\\n){${height - 4}}─{${width}}\\n1 of `),
      );
      expect(text.match(/› no-any/g)).toHaveLength(1);
    }
    terminal.press(key);
    const text = await terminal.waitFor(/same modes/);
    expect(text).toMatch(new RegExp(`^1\\n2\\n[^]*^100\\nexit ${code}`, 'm'));
    expect(terminal.state(MODES)).toBe(RESTORED);
  });

  test("an agent's escapes do not reach the terminal", async () => {
    const { folder } = storeRun(tempFolder(), hostileSamples.compliance);
    const terminal = await terminalIn();
    const title = terminal.state('#{pane_title}');
    terminal.type(`agents-bench view ${folder}`);
    await terminal.waitFor(/What to change first/);
    terminal.press('r');
    await terminal.waitFor(/result of[^]*漢字/);
    expect(terminal.state('#{pane_title}')).toBe(title);
  });
});

test('the rating screen saves at once, goes on where it stopped, and names agents only at the end', async () => {
  const { folder } = storeTaskRun(tempFolder());
  const terminal = await terminalIn();
  const command = `agents-bench score --run ${folder} --rater tester`;
  terminal.type(command);
  await terminal.waitFor(/1 of 3: /);
  terminal.type('44x448');
  await terminal.waitFor(/2 of 3: .* 1 rated/);
  expect(readFileSync(`${folder}.scores/ratings.jsonl`, 'utf8').trim().split('\n')).toHaveLength(6);
  terminal.press('q');
  expect(await terminal.waitFor(/1 of 3 rated by tester[^]*\$\s*$/)).not.toMatch(/falcon|heron/);

  terminal.type(command);
  await terminal.waitFor(/2 of 3: /);
  terminal.type('55x55t\r33x335');
  expect(await terminal.waitFor(/Report: /)).toMatch(/falcon +easy #1 +\d+\.\d\d\*/);
  expect(terminal.state(MODES)).toBe(RESTORED);
});
