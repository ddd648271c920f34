import { conditionsOf } from './conditions.js';
import { trialsOf } from './read.js';
import { type Cell, cellKey } from './results.js';
import { contradictionIn } from './states.js';
import type { Plan, Run, TrialRecord } from './types.js';

/** Lists where the ledger holds something that the plan did not ask for, holds it twice, or contradicts itself. */
export function strayRecords(run: Run): string[] {
  const seen = new Set<string>();
  const isRepeat = (key: string): boolean => seen.size === seen.add(key).size;
  return trialsOf(run).flatMap((trial) => {
    const problem =
      unplannedPart(run.plan, trial) ??
      contradictionIn(trial) ??
      (isRepeat(trial.id) ? 'its id is used twice' : undefined) ??
      (!trial.retried && isRepeat(cellKey(trial) + trial.slot) ? 'it repeats another trial' : undefined);
    return problem ? [`Trial ${trial.id}: ${problem}.`] : [];
  });
}

/** Lists where trials are missing: a gap in a series, or a task with fewer than its planned runs. */
export function missingRecords(run: Run): string[] {
  const cells = new Map(plannedCells(run.plan).map((cell) => [cellKey(cell), { cell, found: 0, wanted: cell.runs }]));
  for (const trial of trialsOf(run)) {
    const entry = cells.get(cellKey(trial)) ?? { cell: { ...trial, runs: 0 }, found: 0, wanted: 0 };
    entry.found += trial.retried ? 0 : 1;
    entry.wanted = Math.max(entry.wanted, trial.slot + 1);
    cells.set(cellKey(trial), entry);
  }
  return [...cells.values()]
    .filter(({ found, wanted }) => found < wanted)
    .map(({ cell, found, wanted }) => `${cell.subject} (${cell.agent}, ${cell.arm}) has ${found} of ${wanted} trials.`);
}

export function changedConditions(run: Run): string[] {
  const planned = new Map<string, string>();
  return trialsOf(run).flatMap((trial) => {
    const expected = planned.get(cellKey(trial)) ?? conditionsOf(run.plan, trial);
    planned.set(cellKey(trial), expected);
    return trial.conditions === expected ? [] : [`Trial ${trial.id} ran under other conditions than the plan's.`];
  });
}

function plannedCells({ design, agents, tasks }: Plan): (Cell & { runs: number })[] {
  const { arms = [] } = design;
  const runs = design.runs ?? design.maxRuns;
  return agents.flatMap(({ key }) =>
    tasks.flatMap(({ id }) => arms.map((arm) => ({ agent: key, subject: id, arm, depth: 0, runs }))),
  );
}

function unplannedPart({ design, agents, cases, tasks, standing = [] }: Plan, trial: TrialRecord): string | undefined {
  if (!agents.some(({ key }) => key === trial.agent)) return `the plan has no agent "${trial.agent}"`;
  const task = tasks.find(({ id }) => id === trial.subject);
  const entry = cases.find(({ id }) => id === trial.subject);
  const expected = task ? [task, ...standing] : entry?.checks;
  if (!expected) return `the plan has no case or task "${trial.subject}"`;
  if (trial.job !== entry?.jobs?.[trial.wording]?.id) return `its job is not that of wording ${trial.wording}`;
  const ids = Object.keys(trial.results);
  if (ids.length !== expected.length || expected.some(({ id }) => !ids.includes(id))) {
    return `its outcomes (${ids.join(', ')}) are not those of "${trial.subject}"`;
  }
  if (!design.arms) return undefined;
  if (!trial.task) return 'it has no grade';
  if (!design.arms.includes(trial.arm)) return `the plan has no arm "${trial.arm}"`;
  return trial.slot < (design.runs ?? design.maxRuns) ? undefined : 'it is past the planned number of runs';
}
