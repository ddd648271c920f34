export interface CacheOptions {
  ttlMs: number;
  maxEntries: number;
  now: () => number;
}

export class Cache<Value> {
  private readonly entries = new Map<string, { value: Value; expiresAt: number }>();

  constructor(private readonly options: CacheOptions) {}

  async get(key: string, load: () => Promise<Value>): Promise<Value> {
    const { ttlMs, maxEntries, now } = this.options;
    const entry = this.entries.get(key);
    if (entry?.value && entry.expiresAt >= now()) return entry.value;
    const expiresAt = now() + ttlMs;
    const value = await load();
    if (this.entries.size >= maxEntries) this.entries.clear();
    this.entries.set(key, { value, expiresAt });
    return value;
  }

  invalidate(key: string): void {
    this.entries.delete(key);
  }
}
