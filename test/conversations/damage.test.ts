import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { claudeFormat } from '../../src/conversations/formats/claude.js';
import { codexFormat } from '../../src/conversations/formats/codex.js';
import { copilotFormat } from '../../src/conversations/formats/copilot.js';
import { geminiFormat } from '../../src/conversations/formats/gemini.js';
import { readConversation } from '../../src/conversations/reader.js';
import { recordingOf } from '../agents/recordings.js';

const FORMATS = { claude: claudeFormat, codex: codexFormat, copilot: copilotFormat, gemini: geminiFormat };

const commandsOf = ({ events }) => events.flatMap(({ action }) => action?.command ?? []);

describe.each(Object.entries(FORMATS))('a stored conversation of %s', (agent, format) => {
  const home = join(recordingOf(agent), 'home');
  const texts = readdirSync(home, { recursive: true })
    .filter((path) => path.endsWith('.jsonl'))
    .map((path) => readFileSync(join(home, path), 'utf8'));
  const text = texts.find((one) => one.includes('echo oops'));
  const whole = readConversation(format, text);

  test('with any one field renamed loses no command in silence', () => {
    expect(whole.problem).toBeUndefined();
    for (const key of new Set(text.match(/"\w+":/g))) {
      const damaged = readConversation(format, text.replaceAll(key, `"new_${key.slice(1)}`));
      // A trial also counts the commands in the CLI's output, which finds a conversation that seems to have none.
      const commands = commandsOf(damaged);
      if (!damaged.problem && commands.length > 0) expect(commands, key).toEqual(commandsOf(whole));
    }
  });

  test('that is torn anywhere gives the commands before the tear', () => {
    const property = fc.property(fc.nat(text.length), (length) => {
      const torn = readConversation(format, text.slice(0, length));
      expect(torn.problem).toBeUndefined();
      expect(commandsOf(torn)).toEqual(commandsOf(whole).slice(0, commandsOf(torn).length));
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test('with any value replaced is read without a crash', () => {
    const values = [...text.matchAll(/(?<=":)("[^"\\]*"|\d+|true|false)(?=[,}])/g)];
    const property = fc.property(fc.constantFrom(...values), fc.jsonValue({ maxDepth: 1 }), (found, value) => {
      const damaged = text.slice(0, found.index) + JSON.stringify(value) + text.slice(found.index + found[0].length);
      for (const command of commandsOf(readConversation(format, damaged))) expect(command).toBeTypeOf('string');
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});
