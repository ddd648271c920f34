import { askCheckout, FETCH_ALL_FILES, incompleteCommits, isShallow } from '../checkout.js';
import { UserError } from '../errors.js';
import { casesIn } from './pool.js';
import type { Case } from './types.js';

/** Replaces each `base` by its commit's full id, because a branch or a tag can move. Refuses one that git lacks. */
export async function pinBases(root: string, cases: Case[]): Promise<Case[]> {
  const ids = await commitsOfBases(root, cases);
  const lost = cases.flatMap(casesIn).filter(({ base }) => base !== undefined && !ids.has(base));
  const [first] = lost;
  if (!first) return refuseIncomplete(root, withCommits(cases, ids));
  const lacksHistory = await isShallow(root);
  const others = lost.length > 1 ? ` ${lost.length} cases have such a base.` : '';
  throw new UserError(
    `Case "${first.id}" starts from ${first.base}, and this ${lacksHistory ? 'shallow clone' : 'repo'} has no such commit.${others}`,
    lacksHistory
      ? 'Run "git fetch --unshallow". In GitHub Actions, give the checkout "fetch-depth: 0".'
      : 'Fetch it. If a rebase replaced it, change "base", or delete the case and run "agents-bench init" for new jobs.',
    first.definedAt,
  );
}

/** This is `pinBases` for cases that may never run. A base that git lacks stays as it is. */
export async function pinKnownBases(root: string, cases: Case[]): Promise<Case[]> {
  return withCommits(cases, await commitsOfBases(root, cases));
}

export function basesOf(cases: readonly Case[]): string[] {
  return [...new Set(cases.flatMap(casesIn).flatMap(({ base }) => base ?? []))].sort();
}

async function refuseIncomplete(root: string, cases: Case[]): Promise<Case[]> {
  const incomplete = await incompleteCommits(root, basesOf(cases));
  const first = cases.flatMap(casesIn).find(({ base }) => base && incomplete.has(base));
  if (!first) return cases;
  throw new UserError(
    `Case "${first.id}" starts from ${first.base}, and this clone lacks some files of that commit.`,
    FETCH_ALL_FILES,
    first.definedAt,
  );
}

async function commitsOfBases(root: string, cases: Case[]): Promise<Map<string, string>> {
  const bases = basesOf(cases);
  if (bases.length === 0) return new Map();
  const questions = bases.map((base) => `${base}^{commit}\n`).join('');
  const answers = String(await askCheckout(root, ['cat-file', '--batch-check=%(objectname)'], questions)).split('\n');
  return new Map(
    bases.flatMap((base, index) => (/^[0-9a-f]+$/.test(answers[index]!) ? [[base, answers[index]!]] : [])),
  );
}

function withCommits(cases: Case[], ids: Map<string, string>): Case[] {
  return cases.map((entry) => ({
    ...entry,
    ...(entry.base && { base: ids.get(entry.base) ?? entry.base }),
    ...(entry.jobs && { jobs: withCommits(entry.jobs, ids) }),
  }));
}
