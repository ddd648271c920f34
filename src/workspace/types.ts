import type { Changes } from '../evidence/changes.js';
import type { Arm } from '../instructions/types.js';

export type SandboxKind = 'bubblewrap' | 'seatbelt' | 'none';

/** A snapshot is the repo as it was when a run began, without its instruction files. Its folder can be moved. */
export interface Snapshot {
  folder: string;
  /** The hash covers all that an agent can see: files, modes, commit subjects and any git hooks. */
  hash: string;
  /** This hash covers the bases too, so it changes with the choice of cases. */
  wholeHash: string;
  warnings: string[];
}

/** Makes workspaces from one snapshot, after `prepare` has run once. */
export interface Workspaces {
  readonly sandbox: SandboxKind;
  /** Trials get these ignored folders. The paths start at the repo root. */
  readonly shared: string[];
  /** Throws `SetupError` when the start's `setup` fails. */
  open(start: StartingState): Promise<Workspace>;
  close(): Promise<void>;
}

export interface StartingState {
  arm: Arm;
  /** The files come from this commit, which must be one of the snapshot's `bases`. */
  base?: string;
  /** This command runs before the starting tree is recorded, so its changes are never evidence. */
  setup?: string;
  /** This command runs after `setup`. What it leaves stays uncommitted, and is no evidence either. */
  dirty?: string;
  /** The snapshot's git hooks are installed. */
  gitHooks?: true;
}

export interface Workspace {
  /** Processes in the workspace see the repo root at this path. */
  readonly root: string;
  /** HOME starts empty, and is private and writable. */
  readonly home: SharedFolder;
  /** The harness and the processes pass files to each other in this folder, which lies outside the repo. */
  readonly exchange: SharedFolder;
  readonly temp: SharedFolder;
  /** The workspace's own history starts the trial at this commit. */
  readonly baseCommit: string;
  /** Resolves once the process and all that it started are gone. Files stay for the next call. */
  run(launch: Launch): Promise<Exit>;
  /** `isByHand` tells which files the agent wrote by hand. Those count even if they look like a tool's output. */
  changes(isByHand?: (path: string) => boolean): Promise<Changes>;
  /** Notes what has changed since the last such call. `changes()` then has that in `byTurn`. */
  endTurn(isByHand?: (path: string) => boolean): Promise<void>;
  /** Adds to the working tree the work that the last `changes()` took from other branches, worktrees and stashes. */
  gather(): Promise<void>;
  /** Replays the `patch` of an earlier `changes()`. */
  apply(patch: string): Promise<void>;
  /** Writes files into the tree, or removes those that map to null. It never follows a link. */
  write(files: ReadonlyMap<string, Uint8Array | null>): Promise<void>;
  /** Reads a regular file of the tree, even an ignored one. It never follows a link out of the tree. */
  read(path: string): Promise<Buffer | undefined>;
  close(): Promise<void>;
}

export interface SharedFolder {
  /** Processes in the workspace use this path. */
  inside: string;
  /** The harness uses this path. What a process left there is untrusted, since it may be a link or a pipe. */
  outside: string;
}

export interface Launch {
  argv: string[];
  /** This path starts at the repo root. */
  cwd?: string;
  /** These are added to the allowed locale, toolchain, proxy and CA variables. */
  env?: Record<string, string>;
  stdin?: string;
  stdoutFile: string;
  stderrFile: string;
  timeoutMs: number;
  signal?: AbortSignal;
  network: NetworkAccess;
  /** The process needs these paths of this machine, such as an agent's install. */
  mounts?: Mount[];
}

/** A mount is always read-only, so that no trial can write to a file of the user's. */
export interface Mount {
  source: string;
  /** The default is `source`. */
  target?: string;
}

/** `provider` holds `host:port` or `host` entries (`*.` allowed), reachable even where they are local. */
export type NetworkAccess = { reach: 'nothing' } | { reach: 'provider' | 'internet'; provider: string[] };

export interface Exit {
  /** The code is null if a signal ended the process. */
  code: number | null;
  endedBy: 'timeout' | 'abort' | 'output-limit' | null;
  /** Each entry names something that the sandbox refused, such as `network: localhost:5432`. */
  denied: string[];
}
