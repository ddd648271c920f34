/**
 * These are the messages between a coordinator and its workers. A coordinator broadcasts an offer of its run. Each
 * worker opens a session for that run, with a BullMQ queue of its own, and gets trials as numbered assignments. Offers
 * and reports hold the whole state and are repeated on every heartbeat, so any one of them may be lost.
 */
import * as z from 'zod';
import { endingSchema, usageSchema } from '../evidence/transcript.js';
import { manifestSchema } from '../workspace/manifest.js';

export const HEARTBEAT_MS = 1000;
export const OFFERS_CHANNEL = 'offers';

const id = z.uuid();
const hash = z.string().regex(/^[0-9a-f]{64}$/);
const agent = z.object({
  key: z.string(),
  kind: z.string(),
  version: z.string().nullable(),
  model: z.string().regex(/^[^-]/).nullable(),
});
const assignments = z.array(z.int());

export const paidCallSchema = z.object({ usage: usageSchema, ending: endingSchema, model: z.string().nullish() });

/** Every release must keep these fields, so that a worker of another release can send why it declines. */
export const offerHeadSchema = z.looseObject({ run: id, toolVersion: z.string(), ended: z.boolean().optional() });

export const offerSchema = z.object({
  run: id,
  toolVersion: z.string(),
  /** The name of the run's folder is used only in log lines. */
  name: z.string(),
  /** After this many missed heartbeats, the other side counts as gone. */
  patience: z.int().positive(),
  agents: z.array(agent),
  judge: agent.optional(),
  sandboxed: z.boolean(),
  network: z.union([z.literal('all'), z.array(z.string())]),
  prepare: z.string().optional(),
  /** If true, the tasks run in the bundled service, which every worker has. */
  bundled: z.boolean(),
  instructionPaths: z.array(z.string()),
  /** The keys are those of the plan. `shared` lists the ignored folders that a local trial would get. */
  snapshots: z.record(z.string(), z.object({ hash, shared: z.array(z.string()) })),
});
export type Offer = z.infer<typeof offerSchema>;

const reportSchema = z.object({
  type: z.literal('report'),
  /** This is the session's id. The fields of a report keep their names, so that every release can read a refusal. */
  seat: id,
  worker: z.string().max(200),
  /** The worker runs this many trials at a time. */
  slots: z.int().positive(),
  /** This maps each agent that the worker will run to the hash of the worker's settings for it. */
  agents: z.record(z.string(), hash),
  /** The worker can run trials on the snapshots with these keys. */
  ready: z.array(z.string()),
  preparing: z.boolean(),
  declined: z.array(z.string()),
  /** These list the assignments by state. One that is `asking` waits for permission to call the agent. */
  queued: assignments,
  asking: assignments,
  running: assignments,
  done: assignments,
  /** These running assignments have played the turns in `paid`, and wait for permission to play the next. */
  betweenTurns: z.array(z.object({ assignment: z.int(), paid: z.array(paidCallSchema) })).default([]),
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
  /** The data is compressed. After the last piece of it, a chunk carries the manifest instead. */
  data: z.string().optional(),
  manifest: manifestSchema.optional(),
});
export type Chunk = z.infer<typeof chunkSchema>;

export const toWorkerSchema = z.discriminatedUnion('type', [
  /** The coordinator answers each report with the assignments to start, those to drop, and those that may go on. */
  z.object({
    type: z.literal('orders'),
    start: assignments,
    drop: assignments,
    turns: z.array(z.object({ assignment: z.int(), turn: z.int(), isAllowed: z.boolean() })).default([]),
  }),
  chunkSchema,
]);
export type ToWorker = z.infer<typeof toWorkerSchema>;
