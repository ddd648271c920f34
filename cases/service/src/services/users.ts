import { HttpError } from '../http/errors.ts';
import { Table } from '../store/table.ts';
import { Cache } from '../utils/cache.ts';
import { parseUser } from '../utils/parseUser.ts';

export interface User {
  id: string;
  name: string;
}

export class UserService {
  private readonly table = new Table<User>('usr');
  private readonly cache: Cache<User | undefined>;

  constructor(now: () => number) {
    this.cache = new Cache({ ttlMs: 60_000, maxEntries: 500, now });
  }

  async create(input: unknown): Promise<User> {
    const user = await this.table.insert({ name: parseUser(input) });
    this.cache.invalidate(user.id);
    return user;
  }

  async get(id: string): Promise<User> {
    const user = await this.find(id);
    if (!user) throw new HttpError(404, 'not_found');
    return user;
  }

  async authenticate(id: string | undefined): Promise<User> {
    const user = id === undefined ? undefined : await this.find(id);
    if (!user) throw new HttpError(401, 'unauthorized');
    return user;
  }

  private find(id: string): Promise<User | undefined> {
    return this.cache.get(id, () => this.table.get(id));
  }
}
