import type { FileChange } from '../../evidence/changes.js';
import type { Evidence } from '../../evidence/evidence.js';
import { isLockFile } from '../../evidence/lock-files.js';
import { splitPatch } from '../../text/git-patch.js';
import { groupBy } from '../../text/group-by.js';
import type { Question } from '../decision.js';
import { pathTestOf } from '../globs.js';
import type { Item } from '../item.js';
import type { Blindfold } from './blindfold.js';
import type { Detail, Entry } from './types.js';

/** Lists each changed file, followed by those of its lines that can matter. */
export function diffEntries(
  questions: Question[],
  { patch, files }: Evidence,
  { hides, mask }: Blindfold,
  { isLean, omits }: Detail,
): Entry[] {
  const sections = groupBy(splitPatch(patch), (section) => / "?b\/(.*?)"?$/m.exec(section)?.[1] ?? '');
  const versions = groupBy(files, ({ path }) => path);
  const scopes = questions.flatMap(({ paths }) => (paths ? pathTestOf(paths) : []));
  const paths = [...new Set([...sections.keys(), ...versions.keys()])].filter((path) => !hides(path));
  return paths.flatMap((path): Entry[] => {
    const own = versions.get(path) ?? [];
    const [file] = own;
    const section = sections.get(path)?.join('');
    const isOutOfScope = file !== undefined && scopes.length === questions.length;
    const isNoise = !scopes.some((includes) => includes(path)) && (isOutOfScope || isLockFile(path));
    const isLeftOut = isNoise || omits === 'change' || (isLean && file?.change === 'deleted');
    const label = `[file ${file?.change ?? 'changed'}${isLeftOut ? ', contents left out' : ''}]`;
    const origin = { text: path, place: path, paths: [path], moment: file?.moment };
    const heading = { label, text: path, origin };
    if (isLeftOut) return [heading];
    const added = own.flatMap(lineItemsOf);
    // The patch lacks a file that is very large, or that was left on another branch.
    const lines = section ? patchEntries(section, origin, file && added) : added.map(addedEntry);
    const shown = lines.filter((entry) => !isLean || entry.label !== ' ');
    return [heading, ...shown.map((entry) => ({ ...entry, text: mask(entry.text) }))];
  });
}

function lineItemsOf({ path, added }: FileChange): Item[] {
  return added.flatMap(({ line, text, fragment, moment, isDoubtful }) =>
    text.split('\n').map((one, index) => ({
      text: one.trimEnd(),
      place: path,
      paths: [path],
      moment,
      line: fragment === undefined ? line + index : undefined,
      doubt: isDoubtful && 'The line may not be new.',
    })),
  );
}

function addedEntry(origin: Item): Entry {
  const { text, doubt, moment } = origin;
  return doubt || moment?.isInherited ? { label: '~', text } : { label: '+', text, origin };
}

/** A patch also marks moved lines with "+", so `added` decides which lines are new, and where they ended up. */
function patchEntries(section: string, file: Item, added: Item[] | undefined): Entry[] {
  if (/^GIT binary patch$/m.test(section)) return [];
  const byText = groupBy(added ?? [], ({ text }) => text);
  let next = 0;
  return section.split('\n').flatMap((line): Entry | [] => {
    const start = /^@@ (?:-\S+ )?\+(\d+)/.exec(line)?.[1];
    if (start) next = Number(start);
    if (line.startsWith('@@')) return { label: '@@', text: '' };
    const [sign, text] = [line[0], line.slice(1).trimEnd()];
    if (next === 0 && /^(?:--- |\+\+\+ )(?:"?[ab]\/|\/dev\/null)/.test(line)) return [];
    if (sign === '-') return { label: '-', text, origin: { ...file, text: `- ${text}` } };
    if (sign !== '+' && sign !== ' ') return [];
    const number = next++;
    if (sign === ' ') return { label: ' ', text };
    const alike = byText.get(text) ?? [];
    const origin = added ? (alike.find((item) => item.line === number) ?? alike[0]) : { ...file, text, line: number };
    return origin ? addedEntry(origin) : { label: text === '' ? '+' : '~', text };
  });
}
