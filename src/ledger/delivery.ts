import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { lackedOf, lossBehind } from '../delivery/blame.js';
import type { Lacked, Loss } from '../delivery/types.js';
import type { Method } from '../experiments/types.js';
import { readEvidence, readTrialFile, unlessDamaged } from './read.js';
import type { Plan, Run, TrialRecord } from './types.js';

export const RULE_IS_GONE = 'no instruction file holds the rule that this check quotes';

/** Says why a check's rule does not reach this agent's model, if that is known. */
export function whyUndelivered(
  { delivery, goneRules }: Plan,
  { agent, check }: { agent: string; check: string },
  { triesAnEdit }: Pick<Method, 'triesAnEdit'> = {},
): string | undefined {
  if (!triesAnEdit && goneRules?.includes(check)) return RULE_IS_GONE;
  const proof = delivery[agent];
  return proof?.proven && Object.hasOwn(proof.undelivered, check) ? proof.undelivered[check] : undefined;
}

/**
 * Counts the trials in which a check was broken only by actors that lacked its rule, as the probes before the run
 * showed. Trials with other instruction files than were probed are left out.
 */
export function failuresWithoutRule(
  run: Pick<Run, 'plan' | 'folder'>,
  { agent, check: id }: { agent: string; check: string },
  trials: readonly TrialRecord[],
): Lacked | undefined {
  const { delivery, cases, rules, instructions, imports = [], arms } = run.plan;
  const proof = delivery[agent];
  if (!proof?.proven || !proof.lost || !Object.hasOwn(proof.lost, id)) return undefined;
  const { checks, cwd = '.' } = cases.find((entry) => entry.checks.some((one) => one.id === id))!;
  const check = checks.find((one) => one.id === id)!;
  const rule = {
    text: rules[id]?.text,
    documents: [...instructions, ...imports].map(({ path }) => path),
    losses: proof.lost[id]!,
  };
  const wasProbed = (arm: string): boolean =>
    arm === 'present' || isDeepStrictEqual(arms[arm], [...instructions, ...imports]);

  const lossOf = (trial: TrialRecord): Loss | undefined => {
    const { outcome, excerpt } = trial.results[id] ?? {};
    if (outcome !== 'failed' || !excerpt || !wasProbed(trial.arm)) return undefined;
    const evidence = readEvidence(run, trial);
    if (posix.join(evidence.cwd, '.') !== posix.join(cwd, '.')) return undefined;
    const stdout = readTrialFile(run, trial, 'stdout.txt');
    return lossBehind({ check, excerpt, evidence, stdout, hasHistory: trial.depth > 0 }, rule);
  };
  return lackedOf(trials.map((trial) => unlessDamaged(() => lossOf(trial))));
}
