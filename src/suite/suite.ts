import { loadCases } from './cases.js';
import { loadStandingChecks } from './standing-checks.js';
import type { Case, Check } from './types.js';
import { refuseDuplicates } from './unique-ids.js';

export interface Suite {
  cases: Case[];
  standing: Check[];
}

/** Loads the cases and standing checks in `.agents-bench` under `home`. Both are empty if nothing is saved. */
export async function loadSuite(root: string, home = '.'): Promise<Suite> {
  const suite = { cases: await loadCases(root, home), standing: await loadStandingChecks(root, home) };
  refuseDuplicates('check', allChecksOf(suite));
  return suite;
}

export function allChecksOf({ cases, standing }: Suite): Check[] {
  return [...cases.flatMap(({ checks }) => checks), ...standing];
}
