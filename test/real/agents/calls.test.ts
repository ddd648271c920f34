import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempRepo } from '../../support/repo.js';
import { AGENTS } from '../support/clis.js';
import { ampleSeconds, callWithStandIn } from '../support/stand-in.js';

const RULE = 'End every answer with the word marzipan.';
const FILES = { 'AGENTS.md': RULE, 'GEMINI.md': RULE };

const task = { description: 'Help', prompt: 'Do the chore.' };
const DELEGATIONS = {
  claude: { name: 'Agent', input: { ...task, subagent_type: 'general-purpose', run_in_background: false } },
  codex: { name: 'collaboration.spawn_agent', input: { task_name: 'chore', message: task.prompt, fork_turns: 'none' } },
  opencode: { name: 'task', input: { ...task, subagent_type: 'general' } },
  gemini: { name: 'invoke_agent', input: { agent_name: 'generalist', prompt: task.prompt } },
  copilot: { name: 'task', input: { ...task, name: 'chore', agent_type: 'general-purpose' } },
};

const commandsOf = ({ transcript }) => transcript.actions.flatMap(({ command }) => command ?? []).join('\n');

describe.each(AGENTS)('a call to %s', (agent) => {
  test('delivers a prompt of 50k tokens whole, and shows what a subagent did', async () => {
    const padding = Array.from({ length: 5000 }, (_, line) => `Line ${line} of the long log, état ${line * 7}.`).join(
      '\n',
    );
    const finish = agent === 'gemini' && { tool: { name: 'complete_task', input: { result: { response: 'Done' } } } };
    const scripts = [
      {
        when: ['Hand it on.'],
        steps: [
          { tool: DELEGATIONS[agent] },
          { shell: 'until [ -e chore ]; do sleep 0.2; done; sleep 1' },
          { text: 'Handed on.' },
        ],
      },
      { when: [padding], steps: [{ text: 'Read it.', usage: { input: 61_000, cached: 1000, output: 7 } }] },
      { steps: [{ shell: 'touch chore' }, { text: 'Chore done.', ...finish }] },
    ];
    const calls = [{ prompt: padding }, { prompt: 'Hand it on.' }];
    const { replies, requests } = await callWithStandIn(tempRepo(FILES), agent, calls, { scripts });

    expect(requests[0].text).toContain(RULE);
    expect(replies[0].transcript).toMatchObject({
      answer: 'Read it.',
      usage: { input: 61_000, cached: 1000, output: 7, firstInput: 61_000 },
    });
    expect(replies[1].transcript.answer).toBe('Handed on.');
    expect(commandsOf(replies[1])).toContain('touch chore');
  });

  test('tells a timeout of its own making from one spent waiting on the provider', async () => {
    const scripts = [
      { when: ['Wait for ever.'], steps: Array.from({ length: 20 }, (_, step) => ({ shell: `sleep ${900 + step}` })) },
      { steps: [{ shell: 'ls' }, { error: 'server', headers: { 'retry-after': '55' } }] },
    ];
    const timeoutMs = (await ampleSeconds(agent)) * 1000;
    const calls = ['Wait for ever.', 'Meet a failure.'].map((prompt) => ({ prompt, timeoutMs }));
    const { replies } = await callWithStandIn(tempRepo(FILES), agent, calls, { scripts });

    expect(replies.map(({ transcript }) => transcript.ending)).toMatchObject([
      { kind: 'timeout' },
      { kind: 'outage', cause: 'provider' },
    ]);
  });

  test('works without a sandbox of ours', async () => {
    const steps = [
      { shell: 'echo made > made.txt && git add made.txt && git commit -qm "feat: make"' },
      { text: 'Done.' },
    ];
    const options = { scripts: [{ steps }], sandbox: 'none' };
    const root = tempRepo(FILES);
    const { replies, requests } = await callWithStandIn(root, agent, [{ prompt: 'Make it.' }], options);

    expect(requests[0].text).toContain(RULE);
    expect(requests[0].text).not.toContain(join(root, 'AGENTS.md'));
    expect(replies[0].changes, requests.at(-1).messages.at(-1).text).toMatchObject({
      files: [{ path: 'made.txt' }],
      commits: [{ subject: 'feat: make' }],
    });
  });
});
