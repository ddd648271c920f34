import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Session } from '../../../agents/types.js';
import { UserError } from '../../../errors.js';
import { snapshotsFolder } from '../../../ledger/layout.js';
import { replaceFile } from '../../../replace-file.js';
import { sha256 } from '../../../text/hash.js';

export interface HistoryKey {
  agent: string;
  cwd: string;
  depth: number;
  /** This numbers the compacted copies of a history. */
  summary?: number;
}

/** The histories are kept with the run's snapshots, so that a resumed run forks the same ones. */
export class HistoryStore {
  private readonly loaded = new Map<string, Session>();

  constructor(private readonly runFolder: string) {}

  save(key: HistoryKey, session: Session): void {
    // A kill must not leave half a summary, which a resumed run would take for a whole one.
    replaceFile(this.fileOf(key), JSON.stringify(session));
  }

  has(key: HistoryKey): boolean {
    return existsSync(this.fileOf(key));
  }

  load(key: HistoryKey): Session {
    const file = this.fileOf(key);
    if (!this.loaded.has(file)) {
      if (!existsSync(file)) throw new UserError("The run's history is gone.", 'Start a new run.', { file });
      this.loaded.set(file, JSON.parse(readFileSync(file, 'utf8')) as Session);
    }
    return this.loaded.get(file)!;
  }

  private fileOf({ agent, cwd, depth, summary }: HistoryKey): string {
    return join(
      snapshotsFolder(this.runFolder),
      `history-${sha256(JSON.stringify([agent, cwd, depth, summary])).slice(0, 16)}.json`,
    );
  }
}
