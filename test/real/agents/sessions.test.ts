import { expect, test } from 'vitest';
import { tempRepo } from '../../support/repo.js';
import { callWithStandIn } from '../support/stand-in.js';

const RULE = 'End every answer with the word marzipan.';
const repo = () => tempRepo({ 'AGENTS.md': RULE, 'GEMINI.md': RULE, 'notes.txt': 'The ferry leaves at nine.\n' });
const usage = (input) => ({ input, cached: 0, output: 5 });
const commandsOf = ({ transcript }) => transcript.actions.filter(({ kind }) => kind === 'command');

const records = [
  {
    prompt: 'Read the notes.',
    steps: [
      { read: '$ROOT/notes.txt', usage: usage(9000) },
      { text: 'I have read them.', usage: usage(9000) },
    ],
  },
  {
    prompt: 'Where are we?',
    steps: [
      { shell: 'pwd', usage: usage(9000) },
      { text: 'In the repo.', usage: usage(9000) },
    ],
  },
];
const script = {
  afterPrompt: 'The trial.',
  steps: [
    { shell: 'echo own', usage: usage(2000) },
    { text: 'Fresh answer.', usage: usage(2000) },
  ],
};

test.each([
  ['claude', undefined],
  ['claude', 'none'],
  ['codex', undefined],
  ['codex', 'none'],
  ['copilot', 'none'],
  ['gemini', 'none'],
  ['opencode', undefined],
  ['opencode', 'none'],
])('%s forks recorded work into a trial, whose evidence is only its own (sandbox: %s)', async (agent, sandbox) => {
  const calls = [{ records }, { forks: 0, prompt: 'The trial.' }];
  const { replies, requests } = await callWithStandIn(repo(), agent, calls, { scripts: [script], sandbox });

  // The provider is asked only for the trial itself.
  expect(requests).toHaveLength(2);
  const { text, raw } = requests[0];
  expect(text).toMatch(/Read the notes[^]*ferry leaves[^]*Where are we[^]*In the repo[^]*The trial/);
  expect(text.split(RULE)).toHaveLength(2);
  expect(text.indexOf(RULE)).toBeLessThan(text.indexOf('Read the notes'));
  // Without a sandbox, each workspace has a path of its own.
  if (sandbox) expect(raw.includes(replies[0].root)).toBe(false);

  const { transcript } = replies[1];
  expect(transcript).toMatchObject({ answer: 'Fresh answer.', usage: { input: 4000, output: 10, firstInput: 2000 } });
  expect(transcript.usage.cost ?? 0).toBeLessThan(0.03);
  expect(transcript.actions.filter(({ kind }) => kind !== 'tool')).toMatchObject([{ command: 'echo own' }]);
  expect(JSON.stringify(transcript)).not.toMatch(/compact/i);
});

test.each(['claude', 'codex', 'copilot'])('%s compacts a session in one call, and the result forks', async (agent) => {
  const calls = [
    { records },
    { forks: 0, compacts: true },
    { forks: 1, prompt: 'The trial.' },
    { forks: 1, records },
    { forks: 3, compacts: 'A free summary.' },
    { forks: 4, prompt: 'The trial.' },
  ];
  const summary = { text: '<summary>We read some notes.</summary>', usage: usage(7000) };
  const { replies, requests } = await callWithStandIn(repo(), agent, calls, { scripts: [script, { summary }] });

  expect(requests.map(({ wantsSummary }) => wantsSummary)).toEqual([true, false, false, false, false]);
  expect(replies[1].transcript).toMatchObject({ ending: { kind: 'completed' }, compacted: true, usage: usage(7000) });
  expect(requests[1].text).toMatch(/We read some notes[^]*The trial/);
  expect(requests[1].text).not.toContain('ferry leaves');
  expect(requests[1].text.split(RULE)).toHaveLength(2);
  expect(replies[2].transcript.compacted).toBeUndefined();
  expect(replies[2].transcript.usage.input).toBe(4000);
  expect(commandsOf(replies[2])).toMatchObject([{ command: 'echo own', afterCompaction: true }]);
  expect(requests[3].text).toMatch(/A free summary[^]*The trial/);
});

test.each(['claude', 'codex', 'copilot'])('a summary that the provider refuses %s is an outage', async (agent) => {
  const calls = [{ records: records.slice(1) }, { forks: 0, compacts: true }];
  const { replies } = await callWithStandIn(repo(), agent, calls, { scripts: [{ summary: { error: 'auth' } }] });
  expect(replies[1].transcript.ending).toMatchObject({ kind: 'outage', cause: 'auth' });
});

test.each([
  ['claude', 990_000],
  ['codex', 255_000],
])('a trial says that %s compacted of its own accord', async (agent, full) => {
  const filled = [...records, { prompt: 'Go on.', steps: [{ text: 'I will.', usage: usage(full) }] }];
  const summary = { text: '<summary>We read some notes.</summary>' };
  const calls = [{ records: filled }, { forks: 0, prompt: 'The trial.' }];
  const { replies } = await callWithStandIn(repo(), agent, calls, { scripts: [{ ...script, summary }, { summary }] });
  expect(replies[1].transcript).toMatchObject({ answer: 'Fresh answer.', compacted: true });
  expect(commandsOf(replies[1])).toMatchObject([{ afterCompaction: true }]);
});

test.each([
  ['claude', 990_000],
  ['codex', 255_000],
  ['copilot', 120_000],
  ['gemini', 900_000],
])('a trial says that %s compacted in the middle of its work, and loses no action', async (agent, full) => {
  // Copilot CLI compacts in the background, and needs a moment for it.
  const steps = [{ shell: 'echo before', usage: usage(full) }, { shell: 'sleep 3' }, { text: 'Too late.' }];
  const summary = { text: '<summary>We read some notes.</summary>' };
  const scripts = [
    { when: ['We read some notes'], steps: [{ text: 'Fresh answer.' }], summary },
    { afterPrompt: 'The trial.', steps, summary },
    { summary },
  ];
  const calls = [{ records }, { forks: 0, prompt: 'The trial.' }];
  const { replies } = await callWithStandIn(repo(), agent, calls, { scripts });
  expect(replies[1].transcript).toMatchObject({ answer: 'Fresh answer.', compacted: true });
  expect(commandsOf(replies[1]).filter(({ command }) => command === 'echo before')).toEqual([
    expect.not.objectContaining({ afterCompaction: true }),
  ]);
});
