import type { TrialRecord } from '../../ledger/types.js';
import { compact } from '../../report/view/numbers.js';
import { armName } from '../../report/view/tallies.js';

/** A pair is a trial and its control, which has the same slot and so the same wording. */
export type Pair = [trial: TrialRecord | undefined, control: TrialRecord | undefined];

/**
 * Every trial stands in a pair. The controls are the hidden arm, the arm before an edit, or else the plain trials that
 * padded and altered ones differ from. Pairs whose trial failed come first.
 */
export function pairsOf(trials: TrialRecord[], id: string): Pair[] {
  const controlArm = ['hidden', 'before'].find((arm) => trials.some((trial) => trial.arm === arm));
  const isPlain = ({ arm, depth, stage }: TrialRecord): boolean => arm === 'present' && depth === 0 && !stage;
  const varied = !trials.every(isPlain);
  const isControl = (trial: TrialRecord): boolean => (controlArm ? trial.arm === controlArm : varied && isPlain(trial));
  const controls = trials.filter(isControl);
  const bySlot = new Map(controls.filter(({ retried }) => !retried).map((control) => [control.slot, control]));
  const pairs = trials
    .filter((trial) => !isControl(trial))
    .map((trial): Pair => [trial, trial.retried ? undefined : bySlot.get(trial.slot)]);
  const paired = new Set(pairs.map(([, control]) => control));
  const lone = controls.filter((control) => !paired.has(control)).map((control): Pair => [undefined, control]);

  const failed = ([trial]: Pair): number => Number(trial?.results[id]?.outcome === 'failed');
  const lead = ([trial, control]: Pair): TrialRecord => (trial ?? control)!;
  return [...pairs, ...lone].sort(
    (a, b) => failed(b) - failed(a) || lead(b).depth - lead(a).depth || lead(a).slot - lead(b).slot,
  );
}

/** Names a series as `with the file`, `with the file at 20k` or `alone, confirm`. */
export function seriesLabel({ arm, depth, stage }: TrialRecord): string {
  return `${armName(arm)}${depth > 0 ? ` at ${compact(depth)}` : ''}${stage ? `, ${stage}` : ''}`;
}
