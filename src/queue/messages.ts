/**
 * What a coordinator and its workers say to each other. A coordinator offers its run to all. A worker answers from a
 * seat, which it takes for that run alone, and which has a BullMQ queue of its own. Each trial is a numbered ticket.
 * Offers and reports are repeated on every beat and tell the whole state, so none of them has to arrive.
 */
import * as z from 'zod';

export const BEAT_MS = 1000;
export const OFFERS_CHANNEL = 'offers';

const id = z.uuid();
const hash = z.string().regex(/^[0-9a-f]{64}$/);
const tickets = z.array(z.int());

/** All that an offer must have in common between releases, so that a worker of another can say why it declines. */
export const offerHeadSchema = z.looseObject({ run: id, toolVersion: z.string(), ended: z.boolean().optional() });

export const offerSchema = z.object({
  run: id,
  toolVersion: z.string(),
  /** For people: the name of the run's folder. */
  name: z.string(),
  /** How many beats of silence mean that the other side is gone. */
  patience: z.int().positive(),
  agents: z.array(
    z.object({
      key: z.string(),
      kind: z.string(),
      version: z.string().nullable(),
      model: z.string().regex(/^[^-]/).nullable(),
    }),
  ),
  sandboxed: z.boolean(),
  network: z.union([z.literal('all'), z.array(z.string())]),
  prepare: z.string().optional(),
  /** The tasks are set in the bundled service, which every worker has. */
  bundled: z.boolean(),
  instructionPaths: z.array(z.string()),
  /** By the plan's key. `shared` holds the ignored folders that the coordinator's own trials would get. */
  snapshots: z.record(z.string(), z.object({ hash, shared: z.array(z.string()) })),
});
export type Offer = z.infer<typeof offerSchema>;

const reportSchema = z.object({
  type: z.literal('report'),
  seat: id,
  worker: z.string().max(200),
  slots: z.int().positive(),
  /** The agents that it will run, each with the hash of its own settings. */
  agents: z.record(z.string(), hash),
  /** Snapshot keys. */
  ready: z.array(z.string()),
  preparing: z.boolean(),
  declined: z.array(z.string()),
  /** Tickets by stage. One that is `asking` waits for leave to call the agent. */
  queued: tickets,
  asking: tickets,
  running: tickets,
  done: tickets,
  leaving: z.boolean(),
});
export type Report = z.infer<typeof reportSchema>;

export const toCoordinatorSchema = z.discriminatedUnion('type', [
  reportSchema,
  z.object({ type: z.literal('fetch'), seat: id, hash, offset: z.int().nonnegative() }),
]);
export type ToCoordinator = z.infer<typeof toCoordinatorSchema>;

const chunkSchema = z.object({
  type: z.literal('chunk'),
  hash,
  offset: z.int(),
  /** Gzipped and in base64. Absent past the end, where the manifest comes instead. */
  data: z.string().optional(),
  manifest: z
    .object({ tree: z.string(), subjects: z.array(z.string()), excludes: z.array(z.string()).optional() })
    .optional(),
});
export type Chunk = z.infer<typeof chunkSchema>;

export const toSeatSchema = z.discriminatedUnion('type', [
  /** The answer to a report. */
  z.object({ type: z.literal('orders'), start: tickets, drop: tickets }),
  chunkSchema,
]);
export type ToSeat = z.infer<typeof toSeatSchema>;
