import type { LimitFunction } from 'p-limit';
import type { Config } from '../../suite/types.js';
import type { SandboxKind } from '../../workspace/types.js';
import type { Connection } from '../connection.js';
import type { SnapshotCache } from './snapshot-cache.js';

/** This is what a worker's own machine and config allow. No message from the queue can widen it. */
export interface WorkerConfig {
  root: string;
  config: Config;
  agents: string[];
  sandbox: SandboxKind;
}

/** All sessions of one worker share these. */
export interface WorkerContext extends WorkerConfig {
  name: string;
  redis: Connection;
  limit: LimitFunction;
  snapshots: SnapshotCache;
  /** Returns the folder of the bundled service, which is set up on the first call. */
  serviceRoot(): Promise<string>;
  log(text: string): void;
}
