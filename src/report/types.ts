import type { AgentIdentity } from '../agents/types.js';
import type { Excerpt } from '../checks/types.js';
import type {
  AblateVerdict,
  CompareVerdict,
  ComplianceVerdict,
  DecayVerdict,
  GateVerdict,
  Tally,
} from '../experiments/types.js';
import type { Plan } from '../ledger/types.js';
import type { Level, TaskTrial } from '../tasks/types.js';

/** The document in `summary.json`. */
export type Summary = SummaryHead &
  (
    | { mode: 'compliance'; results: (ComplianceVerdict & Explained & { wordings: Tally[] })[] }
    | { mode: 'check'; results: (GateVerdict & Explained)[] }
    | { mode: 'decay'; results: (DecayVerdict & Explained)[] }
    | { mode: 'tasks'; results: TaskResult[] }
    | { mode: 'ablate'; results: (AblateVerdict & Explained)[] }
    | { mode: 'compare' | 'improve'; results: (CompareVerdict & Explained)[] }
  );

export interface SummaryHead {
  format: 1;
  run: string;
  calls: number;
  stopped: 'budget' | 'outage' | 'interrupted' | null;
  createdAt: string;
  agents: AgentIdentity[];
  simulated: boolean;
  cost: number | null;
  reused: number;
  /** Sentences that every view shows: simulated, no sandbox, unreviewed cases, reuse, unproven delivery, the stop. */
  notes: string[];
}

export interface Explained {
  rule?: Plan['rules'][string];
  type?: string;
  advice: { code: string; text: string };
  /** One failing trial, where there is one. */
  excerpt?: Excerpt & { trial: string };
  modelJudged: boolean;
}

export interface TaskResult {
  agent: string;
  task: string;
  level: Level;
  arm: string;
  tally: Tally;
  trials: TaskTrial[];
}
