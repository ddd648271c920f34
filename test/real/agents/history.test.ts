import { expect, test } from 'vitest';
import { tempRepo } from '../../support/repo.js';
import { callWithStandIn } from '../support/stand-in.js';

const RULE = 'End every answer with the word marzipan.';

/** About 50k tokens in all. */
const history = Array.from({ length: 25 }, (_, turn) => ({
  user: `Question ${turn}: what does this log say?\n${`entry ${turn} of the log, état "ok"\n`.repeat(100)}End of it.`,
  assistant: `Answer ${turn}: ${`nothing is wrong in part ${turn}; `.repeat(100)}that is all.`,
}));

test.each(['claude', 'codex'])(
  '%s gets earlier turns whole, after the instructions, in each trial anew',
  async (agent) => {
    const calls = [
      { prompt: 'First trial.', history },
      { prompt: 'Second trial.', history },
      { prompt: 'Hidden trial.', history, hidden: true },
      { prompt: 'Shallow trial.', history: history.slice(0, 2) },
    ];
    const usage = { input: 60_000, cached: 0, output: 5 };
    const steps = [
      { shell: 'grep -Erlas "marzipa[n]|Firs[t] trial" ~ "$TMPDIR" | wc -l | xargs', usage },
      { text: 'Fresh answer.', usage },
    ];
    const { replies, requests } = await callWithStandIn(tempRepo({ 'AGENTS.md': RULE }), agent, calls, {
      scripts: [{ steps }],
    });

    // The provider is asked only for the trials themselves.
    expect(requests).toHaveLength(2 * calls.length);
    for (const [index, call] of calls.entries()) {
      const { messages, text } = requests[2 * index];
      const said = [
        ...call.history.flatMap(({ user, assistant }) => [
          ['user', user],
          ['assistant', assistant],
        ]),
        ['user', call.prompt],
      ];
      const places = said.map(([role, words]) =>
        messages.findIndex((message) => message.role === role && message.text.trim() === words),
      );
      expect(places).not.toContain(-1);
      expect(places).toEqual(places.toSorted((a, b) => a - b));
      expect(text.match(/\w+ trial\./g)).toEqual([call.prompt]);
      expect(text.match(/Question \d+:/g)).toHaveLength(call.history.length);

      const withRule = [...messages.keys()].filter((place) => messages[place].text.includes(RULE));
      expect(withRule).toHaveLength(call.hidden ? 0 : 1);
      if (!call.hidden) expect(withRule[0]).toBeLessThan(places[0]);
      // Nothing of size stands between the last earlier turn and the prompt.
      expect(
        messages
          .slice(places.at(-2) + 1, places.at(-1))
          .map((message) => message.text)
          .join('').length,
      ).toBeLessThan(500);
      expect(replies[index].transcript).toMatchObject({
        answer: 'Fresh answer.',
        // Codex runs its commands from a script, which is a tool call of its own.
        actions: [...(agent === 'codex' ? [{ kind: 'tool', name: 'exec' }] : []), { kind: 'command' }],
        usage: { input: 120_000, output: 10, firstInput: 60_000 },
      });
    }

    const foundInHiddenArm = requests[5].messages.findLast(({ role }) => role === 'tool').text;
    expect(foundInHiddenArm).toMatch(/^0$|"output":"0\\n"/m);
    // Two trials of one arm share all before the prompt, so that a provider's cache can hit.
    const [first, second] = [0, 1].map((index) => requests[2 * index].text.split(calls[index].prompt)[0]);
    expect(second).toBe(first);
  },
);
