import type { LimitFunction } from 'p-limit';
import type { Config } from '../../suite/types.js';
import type { SandboxKind } from '../../workspace/types.js';
import type { Link } from '../link.js';
import type { SnapshotCache } from './snapshot-cache.js';

/** What a worker's own machine and config allow. Nothing from the queue widens it. */
export interface Premises {
  root: string;
  config: Config;
  /** The keys of the agents that it runs. */
  agents: string[];
  sandbox: SandboxKind;
}

/** What all the seats of one worker have in common. */
export interface Workshop extends Premises {
  name: string;
  link: Link;
  slots: LimitFunction;
  snapshots: SnapshotCache;
  /** The bundled service, staged when first asked for. */
  serviceRoot(): Promise<string>;
  log(text: string): void;
}
