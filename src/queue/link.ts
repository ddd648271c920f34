import { setTimeout as sleep } from 'node:timers/promises';
import { Redis, type RedisOptions } from 'ioredis';
import type { z } from 'zod';
import { messageOf, UserError } from '../errors.js';
import { PASSWORD_VARIABLE, parseQueueAddress, type QueueAddress } from './address.js';

const CONNECT_MS = 4000;
const RECONNECT_MS = 250;
/** A connection that was cut without a word is noticed by its silence. */
const SILENCE_MS = 15_000;
const NAMESPACE = 'agents-bench';

/** Refuses within seconds where Redis cannot be used. Once it is open, a link reconnects for ever. */
export async function openLink(url: string): Promise<Link> {
  const link = new Link(parseQueueAddress(url));
  try {
    await link.connect();
    return link;
  } catch (error) {
    link.close();
    const isLogin = /NOAUTH|WRONGPASS|NOPERM|AUTH/.test(messageOf(error));
    throw new UserError(
      `Redis at ${link.shown} ${isLogin ? 'refused the login' : 'cannot be reached'}: ${link.describe(error)}`,
      isLogin
        ? `Put its password in ${PASSWORD_VARIABLE}. A restricted user needs the keys and channels ${NAMESPACE}:*.`
        : 'Check the address, or start one: redis-server --save "" (docs/many-machines.md says how to share it).',
    );
  }
}

/** Redis holds nothing that cannot be sent again, so it may lose a message, or all its data, at any time. */
export class Link {
  /** For BullMQ. Apart from the others, so that a large result holds up no heartbeat. */
  readonly jobs: Redis;
  private readonly speaker: Redis;
  private readonly listener: Redis;
  private readonly handlers = new Map<string, (text: string) => void>();

  constructor(private readonly address: QueueAddress) {
    const open = (options: RedisOptions): Redis =>
      new Redis({
        ...address.connection,
        ...{ lazyConnect: true, maxRetriesPerRequest: null, disconnectTimeout: 100, retryStrategy: () => RECONNECT_MS },
        ...options,
      }).on('error', () => {});
    this.jobs = open({});
    this.speaker = open({ socketTimeout: SILENCE_MS, enableOfflineQueue: false });
    this.listener = open({ socketTimeout: SILENCE_MS });
    this.listener.on('message', (channel: string, text: string) => this.handlers.get(channel)?.(text));
  }

  get shown(): string {
    return this.address.shown;
  }

  async connect(): Promise<void> {
    const clients = [this.jobs, this.speaker, this.listener];
    const failure = new Promise((_, reject) => clients.forEach((client) => client.once('error', reject)));
    const tooLate = sleep(CONNECT_MS, undefined, { ref: false }).then(() => Promise.reject(new Error('no answer')));
    const ready = Promise.all(clients.map((client) => client.connect())).then(() =>
      this.speaker.publish(this.channel('greeting'), ''),
    );
    await Promise.race([failure, tooLate, ready]);
  }

  /** Whether messages can pass. Call it regularly: it also gives a dead connection something to fail at. */
  check(): boolean {
    const isUp = this.speaker.status === 'ready' && this.listener.status === 'ready';
    if (isUp) for (const client of [this.speaker, this.listener]) client.ping().catch(() => {});
    return isUp;
  }

  /** Never rejects: what matters is said again. */
  async send(to: string, message: unknown): Promise<void> {
    await this.speaker.publish(this.channel(to), JSON.stringify(message)).catch(() => {});
  }

  /** Messages of another shape are dropped. Returns what ends the listening. */
  async listen<Message>(
    name: string,
    schema: z.ZodType<Message>,
    handle: (message: Message) => void,
  ): Promise<() => void> {
    const channel = this.channel(name);
    this.handlers.set(channel, (text) => {
      const parsed = schema.safeParse(jsonOrNothing(text));
      if (parsed.success) handle(parsed.data);
    });
    await this.listener.subscribe(channel);
    return () => {
      this.handlers.delete(channel);
      this.listener.unsubscribe(channel).catch(() => {});
    };
  }

  keyPrefixOf(run: string): string {
    return `${NAMESPACE}:${run}`;
  }

  /** Removes the keys of runs whose coordinator is gone, or else those of `only`. */
  async clearKeys(only?: string): Promise<void> {
    const scan = this.speaker.scanStream({ match: `${this.keyPrefixOf(only ?? '*')}:*`, count: 1000 });
    try {
      for await (const keys of scan as AsyncIterable<string[]>) {
        for (const key of keys) if (only || !(await this.isHeard(key.split(':')[1]!))) await this.speaker.unlink(key);
      }
    } catch {
      // The next coordinator or worker clears them.
    }
  }

  describe(error: unknown): string {
    const { password } = this.address.connection;
    const text = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    return password ? text.replaceAll(password, '[redacted]') : text;
  }

  close(): void {
    for (const client of [this.jobs, this.speaker, this.listener]) client.disconnect();
  }

  private async isHeard(name: string): Promise<boolean> {
    const [, listeners] = await this.speaker.pubsub('NUMSUB', this.channel(name));
    return Number(listeners) > 0;
  }

  /** Channels, unlike keys, are common to all of a server's databases. */
  private channel(name: string): string {
    return `${NAMESPACE}:${this.address.connection.db}:${name}`;
  }
}

function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
