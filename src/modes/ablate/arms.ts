import type { RuleLocation } from '../../instructions/types.js';
import type { AblateDesign } from './design.js';

/** This arm has the rule under test, and no other. */
export const ALONE = 'alone';

/** Names the arm that keeps the rules at these ascending places of `sections.flat()`, as in `keep-0-7_9`. */
export function armKeeping(places: readonly number[]): string {
  const ranges: [number, number][] = [];
  for (const place of places) {
    const last = ranges.at(-1);
    if (last?.[1] === place - 1) last[1] = place;
    else ranges.push([place, place]);
  }
  return `keep-${ranges.map(([from, to]) => (from === to ? from : `${from}-${to}`)).join('_')}`;
}

/** Returns the rules to take out of the instruction files for one of ablation's arms. */
export function rulesRemovedIn({ sections }: Pick<AblateDesign, 'sections'>, arm: string): RuleLocation[] {
  if (arm === 'present') return [];
  if (arm === ALONE) return sections.flat();
  if (!/^keep-[\d_-]+$/.test(arm)) throw new Error(`Not an arm of ablation: ${arm}`);
  const ranges = [...arm.matchAll(/(\d+)(?:-(\d+))?/g)].map(
    ([, from, to = from]) => [Number(from), Number(to)] as const,
  );
  return sections.flat().filter((_, place) => !ranges.some(([from, to]) => from <= place && place <= to));
}
