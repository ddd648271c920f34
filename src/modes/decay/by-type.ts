import type { Explained } from '../../report/trials/types.js';
import { missing, points } from '../../report/view/numbers.js';
import type { Table } from '../../report/view/tables.js';
import { knownMean } from '../../stats/known.js';
import { groupBy } from '../../text/group-by.js';
import type { DecayVerdict } from './design.js';

export interface TypeDecay {
  agent: string;
  type: string;
  checks: number;
  decaying: number;
  /** This is the mean over the checks that held at depth 0 and were measured deeper. */
  meanDrop: number | null;
}

/** The steepest come first. */
export function decayByType(results: (DecayVerdict & Explained)[]): TypeDecay[] {
  const typed = results.map((result) => ({ ...result, type: result.type ?? 'other' }));
  return [...groupBy(typed, ({ agent, type }) => `${agent}\0${type}`).values()]
    .map((group) => ({
      agent: group[0]!.agent,
      type: group[0]!.type,
      checks: group.length,
      decaying: group.filter(({ decays }) => decays).length,
      meanDrop: knownMean(group.filter(({ failsAtDepthZero }) => !failsAtDepthZero).map(({ drop }) => drop)),
    }))
    .sort((a, b) => (b.meanDrop ?? -2) - (a.meanDrop ?? -2));
}

export function typeTable(byType: TypeDecay[], several: boolean): Table {
  const rows = byType.map(({ agent, type, checks, decaying, meanDrop }) =>
    [
      type,
      ...(several ? [agent] : []),
      `${decaying} of ${checks}`,
      meanDrop === null ? missing : points(-meanDrop),
    ].map((text) => ({ text })),
  );
  const columns = ['Type', ...(several ? ['Agent'] : []), 'Decay', 'Mean change'];
  return { title: 'By rule type', columns, rows, notes: [] };
}
