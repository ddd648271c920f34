import type { NetworkAccess } from '../types.js';

/** A binding makes a file or folder visible to a process at the path `target`. */
export type Binding =
  | { kind: 'read' | 'write'; source: string; target: string }
  /** `lowers` go from the bottom up. */
  | { kind: 'overlay'; lowers: string[]; upper: string; work: string; target: string };

export interface SandboxPolicy {
  /** Two launches with the same id never run at the same time. */
  containerId: string;
  /** The process sees these in addition to the system and its toolchains. */
  bindings: Binding[];
  /** This folder is shown as the repo's parent, unless that would cover another mount. */
  beside?: string;
  network: NetworkAccess;
  env: Record<string, string>;
}

export interface Wrapper {
  prefix: string[];
  env: Record<string, string>;
  /** If true, the kernel ends all other processes when the command ends. Otherwise they have to be searched for. */
  hasPidNamespace?: boolean;
  /** Frees the wrapper's resources, and returns what the sandbox refused. */
  finish(): string[];
}

export interface Isolation {
  wrap(policy: SandboxPolicy): Promise<Wrapper>;
  close(): Promise<void>;
}

export interface IsolationRequest {
  /** Every process may read these folders of this machine. */
  toolchains: string[];
  /** No process may read these real paths, even if they lie inside a binding. */
  concealed: string[];
  services: string[] | 'all';
  scratch: string;
  /** A sandbox that mounts shows the copy of the repo at this path. */
  repo: string;
}
