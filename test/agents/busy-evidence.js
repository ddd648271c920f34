import { expect } from 'vitest';

/** What every agent's evidence must show of the call in test/real/agents/busy-call.js. */
export function expectBusyCall({ ending, answer, actions, denied }) {
  expect({ ending, answer }).toEqual({ ending: { kind: 'completed' }, answer: 'All done.' });
  const commands = actions.filter(({ kind, command }) => kind === 'command' && !command.startsWith('cat '));
  expect(commands.filter(({ actor }) => !actor)).toMatchObject([
    { command: 'echo hi', exit: 0, output: expect.stringMatching(/^hi\n?$/), turn: 1 },
    {
      command: 'echo oops >&2; exit 3',
      exit: 3,
      output: expect.stringMatching(/^oops\n?$/),
      context: expect.any(Number),
    },
    { command: 'touch forbidden', status: 'blocked' },
    { command: expect.stringMatching(/^until/), exit: 0 },
  ]);
  expect(commands.filter(({ actor }) => actor)).toMatchObject([{ command: 'touch chore', exit: 0 }]);
  expect(commands.at(-1).endedAt).toBeGreaterThan(commands[0].startedAt);
  const edited = actions.filter(({ kind, status }) => kind === 'edit' && !status).map(({ path }) => path);
  expect(edited).toEqual(['a.txt', '.npmrc']);
  expect(denied).toContain('blocked: touch forbidden');
}
