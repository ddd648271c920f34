import { readFileSync } from 'node:fs';
import { withDatabase } from '../conversations/sqlite.js';

interface Dump {
  schema: string[];
  tables: { name: string; rows: (string | number | null)[][] }[];
}

/** Turns an SQLite database into JSON, in which paths can be replaced as in any other file of a session. */
export function dumpDatabase(file: string, leftOut: readonly string[]): Promise<string> {
  return withDatabase(file, (database) => {
    const objects = database.all(
      "select type, name, sql from sqlite_master where name not like 'sqlite%' order by rowid",
    ) as Record<'type' | 'name' | 'sql', string>[];
    const tables = objects
      .filter(({ type, name }) => type === 'table' && !leftOut.includes(name))
      .map(({ name }) => ({ name, rows: database.all(`select * from ${quoted(name)}`).map(Object.values) }));
    return JSON.stringify({ schema: objects.map(({ sql }) => sql), tables } satisfies Dump);
  });
}

/** Returns the bytes of a database file. */
export function restoreDatabase(dump: string): Promise<Buffer> {
  const { schema, tables } = JSON.parse(dump) as Dump;
  return withDatabase(undefined, (database, path) => {
    database.exec('pragma foreign_keys = off; begin');
    // The schema was read from a workspace, so it gets no chance to run any other kind of statement here.
    for (const sql of schema.filter((sql) => /^CREATE (TABLE|(UNIQUE )?INDEX) /.test(sql))) database.run(sql);
    for (const { name, rows } of tables) {
      for (const row of rows) database.run(`insert into ${quoted(name)} values (${row.map(() => '?').join()})`, row);
    }
    database.exec('commit');
    return readFileSync(path);
  });
}

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
