import { setTimeout as sleep } from 'node:timers/promises';
import { Redis, type RedisOptions } from 'ioredis';
import type { z } from 'zod';
import { messageOf, UserError } from '../errors.js';
import { parseJsonObject } from '../text/json-lines.js';
import { parseQueueAddress, PASSWORD_VARIABLE, type QueueAddress } from './address.js';

const CONNECT_MS = 4000;
const RECONNECT_MS = 250;
/** A connection that has been silent for this long is taken to be broken. */
const SILENCE_MS = 15_000;
const NAMESPACE = 'agents-bench';

/** Throws within seconds if Redis cannot be used. Once open, the connection reconnects for as long as it takes. */
export async function openConnection(url: string): Promise<Connection> {
  const redis = new Connection(parseQueueAddress(url));
  try {
    await redis.connect();
    return redis;
  } catch (error) {
    redis.close();
    const isLogin = /NOAUTH|WRONGPASS|NOPERM|AUTH/.test(messageOf(error));
    throw new UserError(
      `Redis at ${redis.shown} ${isLogin ? 'refused the login' : 'cannot be reached'}: ${redis.describe(error)}`,
      isLogin
        ? `Put its password in ${PASSWORD_VARIABLE}. A restricted user needs the keys and channels ${NAMESPACE}:*.`
        : 'Check the address, or start one: redis-server --save "" (docs/many-machines.md says how to share it).',
    );
  }
}

/** Everything in Redis can be sent again, so Redis may lose a message, or all its data, at any time. */
export class Connection {
  /** BullMQ has a client of its own, so that a large result does not delay the heartbeats. */
  readonly jobs: Redis;
  private readonly publisher: Redis;
  private readonly subscriber: Redis;
  private readonly handlers = new Map<string, (text: string) => void>();

  constructor(private readonly address: QueueAddress) {
    const open = (options: RedisOptions): Redis =>
      new Redis({
        ...address.options,
        lazyConnect: true,
        maxRetriesPerRequest: null,
        disconnectTimeout: 100,
        retryStrategy: () => RECONNECT_MS,
        ...options,
      }).on('error', () => {});
    this.jobs = open({});
    this.publisher = open({ socketTimeout: SILENCE_MS, enableOfflineQueue: false });
    this.subscriber = open({ socketTimeout: SILENCE_MS });
    this.subscriber.on('message', (channel: string, text: string) => this.handlers.get(channel)?.(text));
  }

  get shown(): string {
    return this.address.shown;
  }

  async connect(): Promise<void> {
    const clients = [this.jobs, this.publisher, this.subscriber];
    const failure = new Promise((_, reject) => clients.forEach((client) => client.once('error', reject)));
    const tooLate = sleep(CONNECT_MS, undefined, { ref: false }).then(() => Promise.reject(new Error('no answer')));
    const ready = Promise.all(clients.map((client) => client.connect())).then(() =>
      this.publisher.publish(this.channel('greeting'), ''),
    );
    await Promise.race([failure, tooLate, ready]);
  }

  /** Tells whether messages can pass. Call it regularly, because its pings are what reveals a broken connection. */
  check(): boolean {
    const isUp = this.publisher.status === 'ready' && this.subscriber.status === 'ready';
    if (isUp) for (const client of [this.publisher, this.subscriber]) client.ping().catch(() => {});
    return isUp;
  }

  /** This never rejects, because every message that matters is repeated. */
  async send(to: string, message: unknown): Promise<void> {
    await this.publisher.publish(this.channel(to), JSON.stringify(message)).catch(() => {});
  }

  /** Drops messages that do not fit the schema. Returns a function that stops listening. */
  async listen<Message>(
    name: string,
    schema: z.ZodType<Message>,
    handle: (message: Message) => void,
  ): Promise<() => void> {
    const channel = this.channel(name);
    this.handlers.set(channel, (text) => {
      const parsed = schema.safeParse(parseJsonObject(text));
      if (parsed.success) handle(parsed.data);
    });
    await this.subscriber.subscribe(channel);
    return () => {
      this.handlers.delete(channel);
      this.subscriber.unsubscribe(channel).catch(() => {});
    };
  }

  keyPrefixOf(run: string): string {
    return `${NAMESPACE}:${run}`;
  }

  /** Removes the keys of the run `only` or, without it, of all runs whose coordinator is gone. */
  async clearKeys(only?: string): Promise<void> {
    const scan = this.publisher.scanStream({ match: `${this.keyPrefixOf(only ?? '*')}:*`, count: 1000 });
    try {
      for await (const keys of scan as AsyncIterable<string[]>) {
        for (const key of keys)
          if (only || !(await this.hasSubscribers(key.split(':')[1]!))) await this.publisher.unlink(key);
      }
    } catch {
      // The next coordinator or worker clears them.
    }
  }

  describe(error: unknown): string {
    const { password } = this.address.options;
    const text = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    return password ? text.replaceAll(password, '[redacted]') : text;
  }

  close(): void {
    for (const client of [this.jobs, this.publisher, this.subscriber]) client.disconnect();
  }

  private async hasSubscribers(name: string): Promise<boolean> {
    const [, listeners] = await this.publisher.pubsub('NUMSUB', this.channel(name));
    return Number(listeners) > 0;
  }

  /** The name includes the database number, because all databases of a server share their channels. */
  private channel(name: string): string {
    return `${NAMESPACE}:${this.address.options.db}:${name}`;
  }
}
