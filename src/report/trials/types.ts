import type { AgentIdentity } from '../../agents/types.js';
import type { Kind } from '../../checks/kind.js';
import type { Excerpt } from '../../evidence/results.js';
import type { Plan } from '../../ledger/types.js';
import type { Advice } from '../advice/advice.js';
import type { PastWork } from '../past-work.js';

/** Every summary.json of a run of trials starts with these fields. */
export interface SummaryHead {
  format: 1;
  mode: string;
  run: string;
  calls: number;
  stopped: 'budget' | 'outage' | 'interrupted' | null;
  createdAt: string;
  /** `answeredBy` lists the models that the trials reported, the most frequent first. */
  agents: (AgentIdentity & { answeredBy?: string[] })[];
  /** This is set if calls on a subscription were billed as extra usage. */
  overage?: true;
  simulated: boolean;
  cost: number | null;
  reused: number;
  /** Every renderer shows these caveats, for example that the run was simulated or stopped early. */
  notes: string[];
}

export interface Explained {
  kind: Kind;
  rule?: Plan['rules'][string];
  type?: string;
  advice: Advice;
  /** The advice may put another cause first, so the reason for a missing verdict is kept here. */
  noVerdict?: 'undelivered' | 'no-occasion';
  excerpt?: Excerpt & { trial: string };
  modelJudged: boolean;
}

export type { Advice };

/** A finished report also draws on what lies outside the ledger. The live display does without. */
export interface Background {
  pastWork: PastWork;
}
