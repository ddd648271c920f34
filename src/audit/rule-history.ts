import { statSync } from 'node:fs';
import { join } from 'node:path';
import { askCheckout, fieldsOf } from '../checkout.js';
import { fileFromBytes } from '../instructions/file.js';
import { comparableDocument, comparableQuote, locateQuote } from '../instructions/locate.js';
import { isInstructionPath } from '../instructions/names.js';
import { ruleOf, splitRules } from '../instructions/rules.js';
import type { InstructionFile, Rule } from '../instructions/types.js';
import { readBlobs } from './git/blobs.js';
import { earlierWordingOf, states } from './rule-wordings.js';

/** This says how long a rule has stood. */
export interface RuleHistory {
  /**
   * It was written at this time, in milliseconds since 1970. This is missing for a rule that is older than all of the
   * work.
   */
  since?: number;
  /** This commit added it. It is also missing for a rule that is not committed yet. */
  commit?: string;
  /** These are today's wording and the earlier ones, as `comparable` returns them. */
  wordings: string[];
  /** These files have held it. */
  paths: Set<string>;
}

/** A revision is one step back in the history of the instruction files. */
interface Revision {
  commit?: string;
  time: number;
  /** These are the files that it changed, as they were before it. One that did not exist has no text. */
  before: InstructionFile[];
  /** The rules that it removed. They are found when first needed, and then serve every quote. */
  removed?: Rule[];
}

/** A branch may have left the main line long before its commits were written. */
const BRANCH_LIFE_MS = 90 * 86_400_000;

/** Follows each quote back through rewordings and moves between files, as far as work from `oldest` on needs it. */
export async function traceRules(
  root: string,
  documents: readonly InstructionFile[],
  quotes: readonly string[],
  oldest: number,
): Promise<Map<string, RuleHistory>> {
  const revisions = await revisionsOf(root, documents, oldest - BRANCH_LIFE_MS);
  return new Map([...new Set(quotes)].map((quote) => [quote, trace(root, quote, documents, revisions)]));
}

function trace(root: string, quote: string, documents: readonly InstructionFile[], revisions: Revision[]): RuleHistory {
  const wordings = [comparableQuote(quote)];
  const holds = (file: InstructionFile): boolean => wordings.some((wording) => states(comparableOf(file), wording));
  const located = locateQuote(documents, quote);
  const current = new Map(documents.map((file) => [file.path, file]));
  const holders = new Set(documents.filter(holds).map(({ path }) => path));
  const paths = new Set(holders);
  let rule = { text: quote, negative: 'found' in located && ruleOf(located.passages[0]!).negative };

  for (const revision of revisions) {
    const { commit, time, before } = revision;
    const after = before.flatMap(({ path }) => current.get(path) ?? []);
    const [holder] = holders;
    for (const file of before) {
      current.set(file.path, file);
      holders[holds(file) ? 'add' : 'delete'](file.path);
    }
    if (holder !== undefined && holders.size === 0) {
      revision.removed ??= rulesRemoved(before, after);
      const earlier = earlierWordingOf(rule, revision.removed);
      if (!earlier) return { since: commit ? time : statSync(join(root, holder)).mtimeMs, commit, wordings, paths };
      rule = earlier;
      wordings.push(comparableQuote(earlier.text));
      holders.add(earlier.file);
    }
    for (const path of holders) paths.add(path);
  }
  return { wordings, paths };
}

function rulesRemoved(before: InstructionFile[], after: InstructionFile[]): Rule[] {
  return splitRules(before).filter(
    ({ text }) => !after.some((file) => comparableOf(file).includes(comparableQuote(text))),
  );
}

const comparables = new WeakMap<InstructionFile, string>();

function comparableOf(file: InstructionFile): string {
  if (!comparables.has(file)) comparables.set(file, comparableDocument(file.text));
  return comparables.get(file)!;
}

/** Lists the revisions from the latest back, starting with the edits that are not committed yet. */
async function revisionsOf(root: string, documents: readonly InstructionFile[], oldest: number): Promise<Revision[]> {
  const paths = documents.map(({ path }) => path);
  const log = await askCheckout(root, [
    ...[
      '--no-literal-pathspecs',
      'log',
      '--first-parent',
      '-m',
      '--root',
      '--raw',
      '-z',
      '--no-renames',
      '--no-abbrev',
    ],
    ...[
      '--no-show-signature',
      '--no-follow',
      // A rule on a branch binds others only from when it lands, and a rebase keeps the author's time.
      '--format=%H %ct',
      `--since=${new Date(Math.max(oldest, 0)).toISOString()}`,
    ],
    ...['--ignore-missing', 'HEAD', '--', '*.md', '*.mdc', '*rules', ...paths.map((path) => `:(literal)${path}`)],
  ]);
  const steps: { commit?: string; time: number; blobs: Map<string, string> }[] = [
    { time: Date.now(), blobs: new Map(paths.map((path) => [path, `HEAD:${path}`])) },
  ];
  const fields = fieldsOf(log);
  for (let at = 0; at < fields.length; at++) {
    const [first, second, blob] = fields[at]!.trim().split(' ');
    if (blob === undefined) steps.push({ commit: first, time: 1000 * Number(second), blobs: new Map() });
    else if (paths.includes(fields[++at]!) || isInstructionPath(fields[at]!))
      steps.at(-1)!.blobs.set(fields[at]!, blob);
  }
  const blobs = await readBlobs(
    root,
    steps.flatMap((step) => [...step.blobs.values()]),
  );
  return steps.map(({ commit, time, blobs: names }) => ({
    commit,
    time,
    before: [...names].map(([path, name]) => fileFromBytes(path, blobs.get(name) ?? Buffer.alloc(0))),
  }));
}
