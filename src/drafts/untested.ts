import type { Passage } from '../instructions/passages.js';
import { isCommand } from '../instructions/shell-lines.js';
import { isVague } from '../instructions/vague.js';

const CAN_BE_SEEN = /\b(?:diffs?|changes?|commits?|comments?|tests?|names?|naming|errors?|dependenc|repl|respon)/i;
const DESCRIPTION = /^(?:the|each|`\d+`) /i;
const MOST_VAGUE_WORDS = 8;

/** Says why no check, not even a judge, could tell whether work follows this rule, if that is so. */
export function whyUntestable(rule: Passage): string | undefined {
  const { sentences, commands, setting, text } = rule;
  if (isVague(rule) && text.split(' ').length <= MOST_VAGUE_WORDS && !CAN_BE_SEEN.test(text))
    return 'It is too vague to test.';
  const namesCommand = commands.length > 0 || sentences.some(({ code }) => code.some(isCommand));
  const instructs =
    sentences.some(({ force }) => force === 'order') || setting === 'forbidden' || setting === 'ask-first';
  const describes =
    (setting === 'description' && sentences.every(({ force }) => force === 'none')) ||
    (setting === 'neutral' && DESCRIPTION.test(sentences[0]?.prose ?? ''));
  return describes && !instructs && !namesCommand ? 'It describes, and gives no instruction.' : undefined;
}
