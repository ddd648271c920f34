import type { Loss } from '../delivery/types.js';
import type { SandboxKind } from '../workspace/types.js';

/** Why a rule did not reach the model. */
export interface Miss {
  cause: 'cut' | 'shadowed' | 'stripped' | 'unread' | 'garbled';
  reason: string;
  fix: string;
}

export interface Probed {
  subagents: string[];
  compaction: boolean;
  /** A file was tried in the paths of each of these instruction files. */
  scopedFiles: string[];
}

export type Unprobed = Pick<Loss, 'when' | 'reason'>;

export interface SkillHealth {
  name: string;
  file: string;
  /** This says how much of it reaches the model. A `manual` skill is hidden from the model on purpose. */
  description: 'whole' | 'cut' | 'missing' | 'manual';
  reason?: string;
  fix?: string;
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
  /** These rules can reach the model, but are missing at some time. It covers only what is in `probed`. */
  lost: (Loss & { file: string; line: number; text: string })[];
  probed: Probed;
  unprobed: Unprobed[];
  skills: SkillHealth[];
  /** Whether each of these worked in a workspace, or null if they could not be tried. */
  works: Record<'command' | 'edit' | 'commit', boolean> | null;
  /** What would make a run with this agent invalid. */
  problems: string[];
  notes: string[];
}
