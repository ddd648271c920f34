import { setImmediate as roundTrip } from 'node:timers/promises';

/** Stands in for a database table: each call takes a turn of the event loop, and rows are copies. */
export class Table<Row extends { id: string }> {
  private readonly rows = new Map<string, Row>();
  private lastId = 0;

  constructor(
    private readonly idPrefix: string,
    rows: Row[] = [],
  ) {
    for (const row of rows) this.rows.set(row.id, structuredClone(row));
  }

  async insert(fields: Omit<Row, 'id'>): Promise<Row> {
    await roundTrip();
    const row = { id: `${this.idPrefix}_${++this.lastId}`, ...fields } as Row;
    this.rows.set(row.id, structuredClone(row));
    return row;
  }

  async get(id: string): Promise<Row | undefined> {
    await roundTrip();
    return structuredClone(this.rows.get(id));
  }

  async where(matches: (row: Row) => boolean): Promise<Row[]> {
    await roundTrip();
    return structuredClone([...this.rows.values()].filter(matches));
  }

  /** Reads and writes one row atomically. If `change` throws, the row stays as it was. */
  async update(id: string, change: (row: Row) => Row): Promise<Row> {
    await roundTrip();
    const row = this.rows.get(id);
    if (!row) throw new Error(`No row ${id}`);
    const changed = change(structuredClone(row));
    this.rows.set(id, structuredClone(changed));
    return changed;
  }
}
