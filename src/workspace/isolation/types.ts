import type { NetworkAccess } from '../types.js';
import type { Launcher } from './launcher.js';

/** Something that a process can see at `target`. */
export type Binding =
  | { kind: 'read' | 'write'; source: string; target: string }
  /** `lowers` go from the bottom up. */
  | { kind: 'overlay'; lowers: string[]; upper: string; work: string; target: string };

export interface Confinement {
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
  /** Starts a sandbox whose first process takes all the others with it. Without one, the harness has to find them. */
  launcher?: Launcher;
  /** Frees what it holds, and tells what was refused. */
  finish(): string[];
}

export interface Command {
  argv: string[];
  env: Record<string, string>;
  files: [stdin: string, stdout: string, stderr: string];
}

export interface Started {
  /** Its process group. Undefined where it could not start, and `exited` then rejects. */
  group: number | undefined;
  exited: Promise<Ended>;
}

export interface Ended {
  code: number | null;
  /** The word that it wrote to descriptor 3, if any. */
  said: string;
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
