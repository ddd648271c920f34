import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Turn } from '../agents/types.js';
import { UserError } from '../errors.js';
import { isInstructionPath } from '../instructions/names.js';
import { decodeText } from '../text/decode.js';
import { turnsOfConversation } from './conversation.js';
import type { Filler } from './padding.js';
import { LARGEST_SOURCE_BYTES, sourceFilesOf } from './source-files.js';

const LARGEST_FILE_BYTES = 64 * 1024 * 1024;
const STARTING_POINTS = 3;

/**
 * Reads about `characters` of the user's own filler: a text, a conversation, a folder of these, or `repo` for the
 * tracked source files. `bases` are the past commits that trials start from.
 */
export async function readOwnTurns(
  filler: string,
  root: string,
  instructionPaths: string[],
  characters: number,
  bases: readonly string[] = [],
): Promise<Turn[]> {
  const turns: Turn[] = [];
  let read = 0;
  const files =
    filler === 'repo' ? smallFiles(root, await sourceFilesOf(root, instructionPaths, bases)) : filesAt(filler);
  for (const { path, name } of files) {
    const text = decodeText(readFileSync(path));
    if (text.includes('\0')) continue;
    const conversation = filler !== 'repo' && /\.jsonl?$/i.test(name) ? turnsOfConversation(text) : [];
    for (const turn of conversation.length > 0 ? conversation : pasted(name, text)) {
      turns.push(turn);
      if ((read += turn.user.length + turn.assistant.length) > characters) return turns;
    }
  }
  return turns;
}

/** Starts the same turns at several points, so that no verdict depends on which text comes last. */
export function ownFillers(name: string, turns: readonly Turn[]): Filler[] {
  return Array.from({ length: STARTING_POINTS }, (_, index) => {
    const start = Math.floor((turns.length * index) / STARTING_POINTS);
    return {
      name: index === 0 ? name : `${name}#${index + 1}`,
      turns: () => [...turns.slice(start), ...turns.slice(0, start)],
    };
  });
}

function pasted(name: string, text: string): Turn[] {
  const parts = text.match(/[^]{1,4000}(?:\n|$)|[^]{1,4000} |[^]{1,4000}/gu) ?? [];
  return parts.map((part, index) => ({ user: `From ${name}, part ${index + 1}:\n${part}`, assistant: '' }));
}

function smallFiles(root: string, names: string[]): { path: string; name: string }[] {
  return names
    .map((name) => ({ name, path: join(root, name) }))
    .filter(({ path }) => {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      return stats?.isFile() && stats.size <= LARGEST_SOURCE_BYTES;
    });
}

function filesAt(given: string): { path: string; name: string }[] {
  if (!existsSync(given))
    throw new UserError('There is no such filler.', 'Give a file, a folder, or "repo".', { file: given });
  const inFolder = (): string[] =>
    readdirSync(given, { recursive: true, encoding: 'utf8' })
      .filter((name) => !/(^|\/)\./.test(name) && !isInstructionPath(name))
      .sort()
      .map((name) => join(given, name));
  const paths = statSync(given).isDirectory() ? inFolder() : [given];
  return paths.flatMap((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return [];
    if (stats.size <= LARGEST_FILE_BYTES) return [{ path, name: basename(path) }];
    throw new UserError('This filler is over the limit of 64 MB.', 'Give a part of it.', { file: path });
  });
}
