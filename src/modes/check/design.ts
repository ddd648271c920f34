import type { CheckVerdict, Design, Tally } from '../../experiments/types.js';
import type { RunChange } from '../../report/trend/types.js';
import type { Gate } from '../../stats/gate.js';
import type { ComplianceVerdict, Effect } from '../compliance/design.js';

export interface CheckDesign extends Design {
  minCompliance: number;
  /** A gate runs no trials without the file, so it keeps what earlier runs of the same files found out. */
  effects?: KnownEffect[];
}

type KnownEffect = Pick<ComplianceVerdict, 'agent' | 'check' | 'effect'>;

export function effectsIn(verdicts: readonly KnownEffect[]): KnownEffect[] {
  return verdicts.map(({ agent, check, effect }) => ({ agent, check, effect }));
}

export interface GateVerdict extends CheckVerdict {
  present: Tally;
  gate: Gate;
  threshold: number;
  effect?: Effect;
  /** This is set only if both this run and its baseline measured the check. */
  baseline?: { run: string; tally: Tally; dropped: boolean; changes: RunChange[] };
}
