import { posix } from 'node:path';
import type { Excerpt } from '../evidence/results.js';
import { parseShell } from '../shell/parse.js';
import { innermostOf } from '../shell/files.js';
import { leavesOf } from '../suite/leaves.js';
import type { Check, Source } from '../suite/types.js';
import { clip } from '../text/clip.js';
import { escapeRegExp } from '../text/escape.js';
import type { Violation, WorkWithEvidence } from './types.js';

/** This is longer than what a report shows, because the scanner may miss a secret that was cut in half. */
const LONGEST_MESSAGE = 4000;
const NEGATION = /\b(never|not|no|avoid|without|stop|why|instead of)\b|n['’]t\b/i;
const PATH_SOURCES: Source[] = ['files', 'edits', 'reads'];
/** An excerpt's place is one of these, or else a path. */
const NAMED_PLACES: string[] = ['answer', 'commands', 'shell', 'tools', 'skills', 'commits', 'run', 'judge'] satisfies (
  Source | 'run' | 'judge'
)[];

export function violationOf(
  check: Check,
  excerpt: Excerpt | undefined,
  { work, evidence }: WorkWithEvidence,
): Violation {
  const { moment, place, line, isMissing, text = '' } = excerpt ?? {};
  const prompts = evidence.turns?.slice(0, moment?.turn).map(({ prompt }) => prompt) ?? [];
  // A judge may quote any source, so the excerpt's place decides, and not the check's `in`.
  const isInFile =
    place && !isMissing && (!NAMED_PLACES.includes(place) || evidence.files.some(({ path }) => path === place));
  return {
    id: work.id,
    at: new Date(moment?.startedAt ?? work.endedAt).toISOString(),
    text,
    ...(isInFile && { file: place, line }),
    agent: work.agent,
    model: work.model,
    subagent: moment?.actor,
    turn: moment?.turn,
    request: clip(prompts.at(-1) ?? evidence.prompt, LONGEST_MESSAGE) || undefined,
    askedFor:
      check.quantifier === 'must_not' && excerpt ? sentenceAskingFor(namesOf(check, excerpt), prompts) : undefined,
    reopen: work.reopen,
  };
}

/** Lists what a user would call the forbidden thing. */
function namesOf({ in: source, matcher }: Check, { text, place }: Excerpt): string[] {
  if (PATH_SOURCES.includes(source)) return [posix.basename(place)];
  const literals = leavesOf(matcher).filter((leaf) => typeof leaf === 'string');
  const command = source === 'commands' ? parseShell(text).commands[0] : undefined;
  if (!command) return [...literals, ...(source === 'code' ? (/^[\w.]+(?=\()/.exec(text) ?? []) : [])];
  const { name, subcommands, options } = innermostOf(command.words);
  const banned = options.filter(({ name }) => JSON.stringify(matcher).includes(name));
  if (banned.length > 0) return banned.map(({ name }) => name.replace(/^--/, '')).filter((word) => word.length > 2);
  return [...literals, name === 'git' ? (subcommands[0] ?? name) : name];
}

/** Finds the latest sentence of the user's that names the thing, unless it forbids the thing too. */
function sentenceAskingFor(names: string[], prompts: string[]): string | undefined {
  if (names.length === 0) return undefined;
  const pattern = new RegExp(`(?<![\\w-])-*(${names.map(escapeRegExp).join('|')})(?!\\w)`, 'i');
  const sentence = prompts.flatMap((prompt) => prompt.split(/(?<=[.!?])\s|\n/)).findLast((one) => pattern.test(one));
  if (sentence === undefined || NEGATION.test(sentence.slice(0, sentence.search(pattern)))) return undefined;
  return clip(sentence, LONGEST_MESSAGE);
}
