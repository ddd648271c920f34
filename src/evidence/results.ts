import { z } from 'zod';
import { momentSchema } from './moment.js';

const excerpt = z.object({
  text: z.string(),
  /** This is the name of a source, such as `answer`, or a path. */
  place: z.string(),
  line: z.int().optional(),
  /** Nothing matched, so no line of the evidence is to blame. */
  isMissing: z.literal(true).optional(),
  /** These are the facts of the action that it comes from. */
  moment: momentSchema.optional(),
});

/** This is the result of one check on one piece of work. */
export const checkResultSchema = z.object({
  outcome: z.enum(['passed', 'failed', 'notExercised', 'outage']),
  /** This is the text that matched or, for a `must` that failed, what was wanted and what was there instead. */
  excerpt: excerpt.optional(),
  /** This says why it was not exercised, or what the outage was. */
  reason: z.string().optional(),
  modelJudged: z.literal(true).optional(),
  /** A check with `at` counts its occasions here. */
  occasions: z.object({ passed: z.int(), failed: z.int() }).optional(),
});

export type Excerpt = z.infer<typeof excerpt>;
export type CheckResult = z.infer<typeof checkResultSchema>;
export type Outcome = CheckResult['outcome'];
