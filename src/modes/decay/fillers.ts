import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Turn } from '../../agents/types.js';
import { UserError } from '../../errors.js';
import { bundledFillers } from '../../fillers/bundled.js';
import { type PaddingFilter, paddingFilterFor } from '../../fillers/filter.js';
import { ownFillers } from '../../fillers/own.js';
import type { Filler } from '../../fillers/padding.js';
import { snapshotsFolder } from '../../ledger/layout.js';
import type { Plan } from '../../ledger/types.js';
import type { OpenRun } from '../../pipeline/planner.js';
import type { DecayDesign } from './design.js';

/** The user's own filler is kept with the run, so that a resumed run pads with the same text. */
export const FILLER_FILE = 'filler.json';
const SAMPLE_TURNS_EACH = 4;

export function fillersOf({ plan, folder }: OpenRun<DecayDesign>): Filler[] {
  const own = plan.design.padding?.filler;
  return own ? ownFillers(own, keptTurns(folder)) : bundledFillers(plan.seed);
}

/** A history reads the repo anyway, and has room for only one pass through the user's own text. */
export function historyFillersOf(run: OpenRun<DecayDesign>): Filler[] {
  const own = run.plan.design.padding?.filler;
  return own && own !== 'repo' ? fillersOf(run).slice(0, 1) : bundledFillers(run.plan.seed);
}

export function paddingFilterOf({
  cases = [],
  instructions = [],
  imports = [],
  rules = {},
}: Partial<Pick<Plan, 'cases' | 'instructions' | 'imports' | 'rules'>>): PaddingFilter {
  const sample = bundledFillers(0).flatMap((filler) => {
    const turns = filler.turns()[Symbol.iterator]();
    return Array.from({ length: SAMPLE_TURNS_EACH }, () => turns.next().value as Turn);
  });
  return paddingFilterFor(
    cases.flatMap(({ checks }) => checks),
    sample,
    [...instructions, ...imports, ...Object.values(rules)].map(({ text }) => text),
  );
}

function keptTurns(runFolder: string): Turn[] {
  const file = join(snapshotsFolder(runFolder), FILLER_FILE);
  if (!existsSync(file)) throw new UserError("The run's copy of its filler is gone.", 'Start a new run.', { file });
  return JSON.parse(readFileSync(file, 'utf8')) as Turn[];
}
