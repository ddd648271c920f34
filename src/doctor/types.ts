import type { SandboxKind } from '../workspace/types.js';

/** Why a rule did not reach the model. */
export interface Miss {
  cause: 'cut' | 'shadowed' | 'stripped' | 'unread' | 'garbled';
  reason: string;
  fix: string;
}

export interface DoctorReport {
  sandbox: SandboxKind;
  rules: number;
  suite: { cases: number; checks: number };
  /** The `prepare` command, which has run without error. */
  prepare: string | null;
  agents: AgentHealth[];
  warnings: string[];
}

export interface AgentHealth {
  agent: string;
  version: string | null;
  /** This is false if the agent's requests could not be seen. An empty `undelivered` then proves nothing. */
  proven: boolean;
  undelivered: (Miss & { file: string; line: number; text: string })[];
  /** Whether each of these worked in a workspace, or null if they could not be tried. */
  works: Record<'command' | 'edit' | 'commit', boolean> | null;
  /** What would make a run with this agent invalid. */
  problems: string[];
  notes: string[];
}
