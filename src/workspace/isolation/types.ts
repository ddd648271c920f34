import type { NetworkAccess } from '../types.js';

/** Something that a process can see at `target`. */
export type Binding =
  | { kind: 'read' | 'write'; source: string; target: string }
  /** `lowers` go from the bottom up. */
  | { kind: 'overlay'; lowers: string[]; upper: string; work: string; target: string };

export interface Confinement {
  /** Beside the system and its toolchains. */
  bindings: Binding[];
  network: NetworkAccess;
  env: Record<string, string>;
}

export interface Enclosure {
  /** Goes before the command. */
  prefix: string[];
  env: Record<string, string>;
  /** Frees what it holds, and tells what was refused. */
  finish(): string[];
}

export interface Isolation {
  /** Whether the first process's end is the end of all the others. */
  readonly endsOwnProcesses: boolean;
  enclose(confinement: Confinement): Promise<Enclosure>;
  close(): void;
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
