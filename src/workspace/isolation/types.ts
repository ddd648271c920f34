import type { NetworkAccess } from '../types.js';

/** Something that a process can see at `target`. */
export type Binding =
  | { kind: 'read' | 'write'; source: string; target: string }
  /** `lowers` go from the bottom up. */
  | { kind: 'overlay'; lowers: string[]; upper: string; work: string; target: string };

export interface Confinement {
  /** Two launches with the same id never run at the same time. */
  sandboxId: string;
  /** Beside the system and its toolchains. */
  bindings: Binding[];
  /** A folder to show as the one that holds the repo, unless that would cover something else. */
  beside?: string;
  network: NetworkAccess;
  env: Record<string, string>;
}

export interface Enclosure {
  /** Goes before the command. */
  prefix: string[];
  env: Record<string, string>;
  /** Whether the kernel ends all other processes when the command ends. Otherwise they have to be searched for. */
  hasPidNamespace?: boolean;
  /** Frees what it holds, and tells what was refused. */
  finish(): string[];
}

export interface Isolation {
  enclose(confinement: Confinement): Promise<Enclosure>;
  close(): Promise<void>;
}

export interface IsolationRequest {
  /** Folders of this machine that every process may read. */
  toolchains: string[];
  /** Real paths that none may, whatever is bound above them. */
  concealed: string[];
  /** The config's `network`. */
  services: string[] | 'all';
  scratch: string;
  /** Where a sandbox that mounts shows the copy. */
  repo: string;
}
