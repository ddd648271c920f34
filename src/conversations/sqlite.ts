import { constants, copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Database } from 'node-sqlite3-wasm';

/** Works on a copy of the database, because SQLite writes to a file as it opens it. Without a file, it starts empty. */
export async function withDatabase<Result>(
  file: string | undefined,
  work: (database: Database, path: string) => Result,
): Promise<Result> {
  const { default: sqlite } = await import('node-sqlite3-wasm');
  const folder = mkdtempSync(join(tmpdir(), 'agents-bench-db-'));
  const copy = join(folder, 'copy');
  let database: Database | undefined;
  try {
    for (const suffix of ['', '-wal']) {
      if (file && existsSync(file + suffix)) copyFileSync(file + suffix, copy + suffix, constants.COPYFILE_FICLONE);
    }
    database = new sqlite.Database(copy, { fileMustExist: file !== undefined });
    // This build of SQLite can read a write-ahead log only in this mode.
    database.exec('pragma locking_mode = exclusive');
    return work(database, copy);
  } finally {
    database?.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
