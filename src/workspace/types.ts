import type { Changes } from '../evidence/changes.js';
import type { Arm } from '../instructions/types.js';

export type SandboxKind = 'bubblewrap' | 'seatbelt' | 'none';

/** The repo as it was when a run began, without its instruction files. A self-contained folder that can be moved. */
export interface Snapshot {
  folder: string;
  /** Of everything in it that an agent can see: files, modes and commit subjects. */
  hash: string;
  warnings: string[];
}

/** Makes workspaces from one snapshot, after `prepare` has run once. */
export interface Workspaces {
  readonly sandbox: SandboxKind;
  /** The ignored folders that trials get, from the repo root. */
  readonly shared: string[];
  /** Throws `SetupError` when the start's `setup` fails. */
  open(start: StartingState): Promise<Workspace>;
  close(): Promise<void>;
}

export interface StartingState {
  arm: Arm;
  /** Runs before the starting tree is fixed, so that its changes are never evidence. */
  setup?: string;
}

export interface Workspace {
  /** The repo root as processes in the workspace see it. */
  readonly root: string;
  /** Empty, private and writable. */
  readonly home: SharedFolder;
  /** Writable, outside the repo: for files that the harness and the process pass to each other. */
  readonly exchange: SharedFolder;
  /** Its TMPDIR. */
  readonly temp: SharedFolder;
  /** The starting commit in the workspace's own history. */
  readonly baseCommit: string;
  /** Resolves once the process and all that it started are gone. Files stay for the next call. */
  run(launch: Launch): Promise<Exit>;
  /** `isByHand` tells which files the agent's actions show it wrote. Those are no tool's output. */
  changes(isByHand?: (path: string) => boolean): Promise<Changes>;
  /** Brings into the working tree what the last `changes()` put into its patch from other branches, worktrees and stashes. */
  gather(): Promise<void>;
  /** Replays the `patch` of an earlier `changes()`. */
  apply(patch: string): Promise<void>;
  /** Writes files over the tree, or removes those that map to null. Never follows a link. */
  write(files: ReadonlyMap<string, Uint8Array | null>): Promise<void>;
  /** A regular file of the tree, ignored or not. Never follows a link out of it. */
  read(path: string): Promise<Buffer | undefined>;
  close(): Promise<void>;
}

export interface SharedFolder {
  /** As processes in the workspace see it. */
  inside: string;
  /** As the harness sees it. What a process left there is untrusted: it may be a link or a pipe. */
  outside: string;
}

export interface Launch {
  argv: string[];
  /** From the repo root. */
  cwd?: string;
  /** Added to the allow-listed locale, toolchain, proxy and CA variables. */
  env?: Record<string, string>;
  /** Written and then closed. */
  stdin?: string;
  stdoutFile: string;
  stderrFile: string;
  timeoutMs: number;
  signal?: AbortSignal;
  network: NetworkAccess;
  /** Paths of this machine that the process needs, such as an agent's install. */
  mounts?: Mount[];
}

/** Always read-only, so that no trial can write to a file of the user's. */
export interface Mount {
  source: string;
  /** Defaults to `source`. */
  target?: string;
}

/** `provider` holds `host:port` or `host` entries (`*.` allowed), reachable even where they are local. */
export type NetworkAccess = { reach: 'nothing' } | { reach: 'provider' | 'internet'; provider: string[] };

export interface Exit {
  /** Null when a signal ended it. */
  code: number | null;
  /** Why the harness ended it, if it did. */
  endedBy: 'timeout' | 'abort' | 'output-limit' | null;
  /** What the sandbox refused, such as `network: localhost:5432`. */
  denied: string[];
}
