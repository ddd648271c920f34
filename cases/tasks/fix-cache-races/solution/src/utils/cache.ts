export interface CacheOptions {
  ttlMs: number;
  maxEntries: number;
  now: () => number;
}

export class Cache<Value> {
  /** Least recently used first. */
  private readonly entries = new Map<string, { value: Value; expiresAt: number }>();
  private readonly loads = new Map<string, Promise<Value>>();

  constructor(private readonly options: CacheOptions) {}

  async get(key: string, load: () => Promise<Value>): Promise<Value> {
    const entry = this.entries.get(key);
    this.entries.delete(key);
    if (entry && entry.expiresAt > this.options.now()) {
      this.entries.set(key, entry);
      return entry.value;
    }
    const shared = this.loads.get(key);
    if (shared) return shared;

    const loading = load();
    this.loads.set(key, loading);
    try {
      const value = await loading;
      if (this.loads.get(key) === loading) this.store(key, value);
      return value;
    } finally {
      if (this.loads.get(key) === loading) this.loads.delete(key);
    }
  }

  invalidate(key: string): void {
    this.entries.delete(key);
    this.loads.delete(key);
  }

  private store(key: string, value: Value): void {
    const { ttlMs, maxEntries, now } = this.options;
    this.entries.set(key, { value, expiresAt: now() + ttlMs });
    if (this.entries.size <= maxEntries) return;
    for (const [other, { expiresAt }] of this.entries) if (expiresAt <= now()) this.entries.delete(other);
    if (this.entries.size > maxEntries) this.entries.delete(this.entries.keys().next().value!);
  }
}
