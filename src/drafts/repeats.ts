import { comparable } from '../instructions/locate.js';
import { groupBy } from '../text/group-by.js';
import type { Draft, RuleDraft } from './types.js';

const MOST_REPEATS = 3;

/** Settles the drafts that say the same thing, or give two answers to one question. */
export function withoutRepeats(drafts: RuleDraft[]): RuleDraft[] {
  const equals = [...groupBy(drafts, identityOf).values()];
  // Where a file gives two commands for one job, either answer is right.
  const byPurpose = groupBy(equals, ([first]) =>
    first!.work.kind === 'question' && !first!.work.isList
      ? `${first!.cwd} ${first!.work.purpose
          .toLowerCase()
          .replace(/\b(?:run|the|all|project)s? ?\b/g, '')
          .trim()}`
      : first,
  );
  const unambiguous = [...byPurpose.values()].filter((same) => same.length === 1).flat();
  // A rule said again in other words rides on the same work, at no cost. A mere copy needs no check of its own.
  // "One file" and "one test" differ just in what a pattern leaves open, so the first does not answer the second.
  return unambiguous.flatMap((same) =>
    [
      ...groupBy(
        same.filter((draft) => asksAlike(draft, same[0]!)),
        ({ rule }) => comparable(rule.text),
      ).values(),
    ]
      .slice(0, same[0]!.work.kind === 'question' && same[0]!.work.isOpen ? 1 : MOST_REPEATS)
      .map(([draft]) => ({ ...draft!, work: same[0]!.work })),
  );
}

/** "Verify the install with `make check`" is not tested by asking for the repo's checks. */
function asksAlike({ work }: Draft, first: Draft): boolean {
  if (work.kind !== 'question' || first.work.kind !== 'question' || work.purpose === first.work.purpose) return true;
  const stemsOf = (purpose: string): string[] =>
    purpose
      .toLowerCase()
      .replace(/^[^:]*(?:for|gap): |\(.*\)$/g, '')
      .match(/\b[a-z]{4}|[^\0-~]{2}/g) ?? [];
  const asked = stemsOf(first.work.purpose);
  return stemsOf(work.purpose).some((stem) => asked.includes(stem));
}

/** A command does one job however a rule words it, but two rules may name one path for different things. */
function identityOf({ check, cwd, work, rule }: RuleDraft): string {
  const asked = work.kind === 'question' && !work.purpose.startsWith('The command for') ? work.purpose : '';
  // `cd api && make dev` and `cd web && make dev` are two jobs with one check.
  const folder = /\bcd (\S+)/.exec(`${rule.text} ${rule.block.source.slice(0, 200)}`)?.[1];
  return JSON.stringify([cwd, asked, folder, { ...check, examples: null }]);
}
