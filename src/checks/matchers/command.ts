import type { ShellCommand } from '../../shell/command.js';
import { purposeOf } from '../../shell/files.js';
import { parseShell } from '../../shell/parse.js';
import { type Likeness, likenessOf } from '../../shell/same-command.js';
import { showWords } from '../../shell/words.js';
import { type Decision, NO } from '../decision.js';
import { excerptOf } from '../excerpt.js';
import type { MatchInput } from '../grading.js';
import type { Item } from '../item.js';

const parsedLiterals = new Map<string, ShellCommand[]>();

/** Matches a command as its program reads it. Several commands, as in `a && b`, must have run in that order. */
export function matchCommand(literal: string, { items }: MatchInput): Decision {
  const wanted = commandsOfLiteral(literal);
  const found = lastOfSequence(wanted, items, ['yes']);
  if (found) {
    const { wrapped = [], words = [] } = found.command ?? {};
    return { kind: 'yes', excerpt: excerptOf({ ...found, text: showWords(wrapped[0] ?? words) }) };
  }
  const suspect = lastOfSequence(wanted, items, ['yes', 'maybe']);
  return suspect
    ? { kind: 'unknown', reason: `There is no telling whether "${excerptOf(suspect).text}" runs "${literal}".` }
    : NO;
}

function lastOfSequence(wanted: ShellCommand[], items: readonly Item[], accepted: Likeness[]): Item | undefined {
  let next = 0;
  let found: Item | undefined;
  for (const command of wanted) {
    while (next < items.length && !accepted.includes(likenessTo(command, items[next]!))) next++;
    found = items[next++];
  }
  return found;
}

function likenessTo(wanted: ShellCommand, { command, isHook }: Item): Likeness {
  return isHook && purposeOf(wanted) ? 'yes' : likenessOf(wanted, command);
}

function commandsOfLiteral(literal: string): ShellCommand[] {
  let wanted = parsedLiterals.get(literal);
  if (wanted) return wanted;
  const { commands } = parseShell(literal.replace(/[^\S\n]+/g, ' '));
  // Text such as `CI=1` is no command, but it is still something to look for.
  const asWords = { words: literal.trim().split(/\s+/), wrapped: [], redirects: [], folder: '.' };
  wanted = commands.length > 0 ? commands.filter(({ pipedFrom }) => !pipedFrom) : [asWords];
  parsedLiterals.set(literal, wanted);
  return wanted;
}
