import { posix } from 'node:path';
import type { Block } from '../instructions/markdown.js';
import { isDoubtful, isDoubtfulBlock, isPlaceholder } from './doubt.js';
import { foldersOf } from './path-index.js';
import { deadPath } from './paths.js';
import type { Document, Found, Repo } from './types.js';

interface Entry {
  path: string;
  line: number;
  comment: string;
  parent?: Entry;
}

/** A plus is part of the drawing in `+-- a.ts`, and part of the name in `+page.svelte`. */
const ENTRY = /^((?:[\s│├└─|`\\-]|\+(?=[\s-]))*)([\p{L}\p{N}_.@([/<{*+][^\s#]*)(.*)/u;
/** A drawing of which less exists is a pattern to follow, or shows another project. */
const LEAST_REAL_SHARE = 0.6;
const ASKS_FOR_A_PATTERN = /^\W*(?:place|put|organi[sz]e|follow|use)\b|\b(?:should|recommended|suggested|typical)\b/i;
const SHOWS_A_PATTERN = /^\s*(?:#|\/\/)\s*(?:wrong|correct|bad|good|before|after|example)\b|[❌✅]/im;

/** Finds the dead entries in drawings of the repo's folders. */
export function diagramProblems({ file, blocks, isSkill }: Document, { paths }: Repo): Found[] {
  const from = foldersOf(file.path);
  return blocks
    .filter(
      (block) => block.kind === 'fence' && /[├└]─|[|`+]-- |\/\n {2}/.test(block.source) && !isDoubtfulBlock(block),
    )
    .filter(({ source, parent }) => !SHOWS_A_PATTERN.test(source) && !ASKS_FOR_A_PATTERN.test(parent?.source ?? ''))
    .flatMap((block) => {
      const entries = entriesIn(block, (path) => paths.has(path, from));
      const real = new Set(entries.filter(({ path }) => paths.has(path, from)));
      const judged = entries.filter(({ parent }) => !parent || real.has(parent));
      if (real.size < Math.max(isSkill ? 8 : 3, judged.length * LEAST_REAL_SHARE)) return [];
      return judged
        .filter((entry) => !real.has(entry) && /^[\p{L}\p{N}_.@+/-]+(?:\/|\.[a-z]+)$/u.test(entry.path))
        .filter(
          ({ path, comment }) => !isPlaceholder(path) && !isDoubtful('', comment) && !paths.mayLieElsewhere(path, from),
        )
        .map(({ path, line }) => deadPath(path, line, paths));
    });
}

function entriesIn(block: Block, exists: (path: string) => boolean): Entry[] {
  const entries: Entry[] = [];
  const open: { indent: number; entry?: Entry }[] = [];
  for (const [index, text] of block.source.split('\n').entries()) {
    const [, lead, name, comment] = ENTRY.exec(text.slice(0, 300)) ?? [];
    if (lead === undefined || name === undefined) continue;
    while (open.length > 0 && open.at(-1)!.indent >= lead.length) open.pop();
    const parent = open.at(-1)?.entry;
    const path = posix.join(parent?.path ?? '', name);
    // The first line often names the checkout itself, which is no part of any path.
    const isCheckout =
      entries.length === 0 && open.length === 0 && lead === '' && (/^\.?\/?$/.test(path) || !exists(path));
    const line = block.line + index + (block.info === undefined ? 0 : 1);
    const entry = isCheckout ? undefined : { path, line, comment: comment!, parent };
    open.push({ indent: lead.length, entry });
    if (entry) entries.push(entry);
  }
  return entries;
}
