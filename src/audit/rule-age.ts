import { askCheckout } from '../checkout.js';
import type { StoredInstructions } from '../conversations/types.js';
import { comparableDocument } from '../instructions/locate.js';
import type { InstructionFile } from '../instructions/types.js';
import type { Check } from '../suite/types.js';
import { type RuleHistory, traceRules } from './rule-history.js';
import { states } from './rule-wordings.js';
import type { Work } from './types.js';

export type IsOlderThanRule = (work: Work, check: Check) => boolean;

/** A check that quotes no rule has no age, and neither has a diff. */
export async function compareWithRules(
  root: string,
  documents: readonly InstructionFile[],
  checks: readonly Check[],
  works: readonly Work[],
): Promise<IsOlderThanRule> {
  const dated = works.filter(({ source }) => source !== 'diff');
  if (dated.length === 0) return () => false;
  const oldest = dated.reduce((least, { startedAt }) => Math.min(least, startedAt), Infinity);
  const histories = await traceRules(
    root,
    documents,
    checks.flatMap(({ rule }) => rule ?? []),
    oldest,
  );
  const commits = dated.filter(({ source }) => source !== 'conversations').map(({ id }) => id);
  const origins = new Set([...histories.values()].flatMap(({ commit }) => commit ?? []));
  const descendants = new Map(
    await Promise.all(
      [...origins].map(async (origin) => [origin, await descendantsOf(root, origin, commits)] as const),
    ),
  );
  const stored = new Map<string, string>();
  const comparableOf = ({ text }: StoredInstructions): string => {
    if (!stored.has(text)) stored.set(text, comparableDocument(text));
    return stored.get(text)!;
  };

  return ({ source, id, startedAt, instructions = [] }, { rule }) => {
    const history = histories.get(rule ?? '');
    if (!history || source === 'diff') return false;
    const { since = -Infinity, commit, wordings } = history;
    if (source !== 'conversations') return startedAt < since || (!!commit && !descendants.get(commit)!.has(id));
    if (instructions.some((file) => wordings.some((wording) => states(comparableOf(file), wording)))) return false;
    return startedAt < since || instructions.some((file) => shouldHold(file, history));
  };
}

/** The agent got the rule's own file without the rule, as on a branch that is older than the rule. */
function shouldHold({ path }: StoredInstructions, { paths }: RuleHistory): boolean {
  return paths.has(path);
}

async function descendantsOf(root: string, origin: string, commits: readonly string[]): Promise<Set<string>> {
  if (commits.length === 0) return new Set();
  const output = await askCheckout(
    root,
    ['rev-list', '--ancestry-path', '--stdin'],
    `^${origin}\n${commits.join('\n')}\n`,
  );
  return new Set(output.toString().split('\n'));
}
