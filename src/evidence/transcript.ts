import { z } from 'zod';
import { actionSchema } from './actions.js';

const amount = z.number().nonnegative();

export const usageSchema = z.object({
  /** This counts all input tokens, including cached ones. */
  input: amount.nullable(),
  cached: amount.nullable(),
  output: amount.nullable(),
  /** The cost is in USD. */
  cost: amount.nullable(),
  /** This is the input count of the first request, and so the size of the context when the prompt arrived. */
  firstInput: amount.optional(),
  /** The call was made on a subscription, but past its allowance, so it was billed. */
  overage: z.literal(true).optional(),
});

const outageCause = z.enum([
  // No retry can mend a failed login or a lack of credit,
  'auth',
  // nor an unknown model, a changed one or a wrong address.
  'config',
  'plan-limit',
  'rate-limit',
  'provider',
  'overflow',
  'setup',
  'harness',
  // A worker of the queue was lost.
  'worker',
  // The call reached its cap on cost, or the next turn could not be paid for.
  'budget',
  // The run stopped in the middle of a conversation.
  'interrupted',
  'disk',
  // The call ended, but what it left could not be read.
  'evidence',
]);

export const endingSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('completed') }),
  // A refusal, a content filter or an output limit cuts a reply short.
  z.object({ kind: z.literal('cut-short'), detail: z.string() }),
  z.object({ kind: z.literal('timeout') }),
  z.object({ kind: z.literal('crashed'), detail: z.string() }),
  z.object({
    kind: z.literal('outage'),
    cause: outageCause,
    detail: z.string(),
    /** This is an ISO time. */
    resetsAt: z.string().optional(),
  }),
]);

/** A transcript is what an agent said and did in one call. */
export const transcriptSchema = z.object({
  ending: endingSchema,
  /** This is the final reply, and never an error message. */
  answer: z.string(),
  /** Actions are in order. Null means that the agent cannot tell, which is not the same as having done nothing. */
  actions: z.array(actionSchema).nullable(),
  /** If an agent normally reports its actions, this says why they are unknown. */
  unreadable: z.string().optional(),
  /** An action's times are when it was reported, which may be just before it began or just after it ended. */
  timesAreReported: z.literal(true).optional(),
  /** The CLI compacted the main agent's context during this work. A compaction in a forked history does not count. */
  compacted: z.literal(true).optional(),
  usage: usageSchema,
  model: z.string().nullable(),
});

export type Usage = z.infer<typeof usageSchema>;
export type OutageCause = z.infer<typeof outageCause>;
export type Ending = z.infer<typeof endingSchema>;
export type Transcript = z.infer<typeof transcriptSchema>;
