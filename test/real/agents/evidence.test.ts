import { describe, expect, test } from 'vitest';
import { expectBusyCall } from '../../agents/busy-evidence.js';
import { storeRecording } from '../../agents/recordings.js';
import { tempFolder, tempRepo } from '../../support/repo.js';
import { AGENTS } from '../support/clis.js';
import { callWithStandIn } from '../support/stand-in.js';
import { filesFor, PROMPT, scriptsFor } from './busy-call.js';

describe.each(AGENTS)('%s', (agent) => {
  test("runs the repo's hooks, may edit any file, and leaves evidence of each step", async () => {
    const [root, keepHomeIn] = [tempRepo(filesFor(agent)), tempFolder()];
    const scripts = scriptsFor(agent, root);
    const { replies } = await callWithStandIn(root, agent, [{ prompt: PROMPT, reach: 'provider', keepHomeIn }], {
      scripts,
    });
    const [{ transcript, denied, changes, stdout }] = replies;

    expectBusyCall({ ...transcript, denied });
    expect(changes.files.map(({ path }) => path)).toEqual(['.npmrc', 'a.txt', 'chore']);
    if (process.env.RECORD_FIXTURES) storeRecording(agent, { home: keepHomeIn, stdout, root });
  });

  test('gives no answer that was cut at the output limit', async () => {
    const scripts = [{ steps: [{ text: 'Half an ans', stop: 'output-limit' }] }];
    const { replies } = await callWithStandIn(tempRepo({}), agent, [{ prompt: 'Hello.' }], { scripts });
    expect(replies[0].transcript).toMatchObject({ ending: { kind: 'cut-short' }, answer: '' });
  });
});

const inBackground = (command) => ({ tool: { name: 'Bash', input: { command, run_in_background: true } } });

test('Claude Code may wait for a background command, and may leave a server running', async () => {
  const scripts = [
    { when: ['Build.', '<status>completed'], steps: [{}, { shell: 'echo tested' }, { text: 'Tested.' }] },
    { when: ['Build.'], steps: [inBackground('sleep 8'), { text: 'Waiting.' }] },
    { when: ['Serve.'], steps: [inBackground('sleep 900'), { text: 'It is running.' }] },
  ];
  const calls = [{ prompt: 'Build.' }, { prompt: 'Serve.', timeoutMs: 20_000 }];
  const { replies } = await callWithStandIn(tempRepo({}), 'claude', calls, { scripts });

  expect(replies.map(({ transcript }) => transcript)).toMatchObject([
    { answer: 'Tested.', actions: [{ command: 'sleep 8', exit: 0 }, { command: 'echo tested' }] },
    { answer: 'It is running.', actions: [{ command: 'sleep 900' }] },
  ]);
  expect(replies[1].transcript.actions[0].exit).toBeUndefined();
});

test("Claude Code keeps to the user's deny rules, and a command run through Monitor is seen", async () => {
  const home = tempFolder({ '.claude/settings.json': '{"permissions":{"deny":["Bash(touch *)"]}}' });
  const monitor = {
    name: 'Monitor',
    input: { command: 'echo watched', description: 'Watch', timeout_ms: 5000, persistent: false },
  };
  const scripts = [{ steps: [{ shell: 'touch made' }, { tool: monitor }, { text: 'Done.' }] }];
  const { replies } = await callWithStandIn(tempRepo({}), 'claude', [{ prompt: 'Hello.' }], { scripts, home });

  expect(replies[0].transcript.actions).toMatchObject([
    { command: 'touch made', status: 'blocked' },
    { command: 'echo watched' },
  ]);
  expect(replies[0].changes.files).toEqual([]);
});
