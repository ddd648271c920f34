import * as z from 'zod';
import { evidenceSchema } from '../../evidence/evidence.js';
import { checkResultSchema } from '../../evidence/results.js';
import { RETRY_DELAYS_MS } from '../../runner/backoff.js';
import type { TrialJob, TrialResult } from '../../runner/job.js';
import { turnCountOf } from '../../suite/turns.js';
import { decompress } from '../compression.js';
import { paidCallSchema } from '../messages.js';

/** `task` and `reusedFrom` are left out, because only the coordinator may set them. */
const resultSchema: z.ZodType<TrialResult> = z.object({
  evidence: evidenceSchema,
  stdout: z.string(),
  stderr: z.string(),
  denied: z.array(z.string()),
  wallMs: z.number().nonnegative(),
  results: z.record(z.string(), checkResultSchema),
  paid: z.array(paidCallSchema),
  judges: z
    .array(paidCallSchema)
    .max(1 + RETRY_DELAYS_MS.length)
    .optional(),
  judgeReply: z.string().optional(),
});

/** Throws unless the payload is a complete result of this job that does not contradict itself. */
export async function readResult(payload: string, job: TrialJob): Promise<TrialResult> {
  const parsed = resultSchema.safeParse(JSON.parse((await decompress(payload)).toString()));
  if (!parsed.success) throw new Error(`${parsed.error.issues[0]!.path.join('.') || 'it'} is malformed`);
  const { evidence, results, paid, judges } = parsed.data;
  const isOutage = evidence.ending.kind === 'outage';
  const outcomes = Object.values(results);
  if (evidence.prompt !== job.wording.text) throw new Error('it is of another prompt');
  if (outcomes.length !== job.checks.length || job.checks.some(({ id }) => !Object.hasOwn(results, id))) {
    throw new Error('it is of other checks');
  }
  if (evidence.ending.kind === 'outage' && evidence.ending.cause === 'worker')
    throw new Error('it reports its own loss');
  if (isOutage && outcomes.some(({ outcome }) => outcome !== 'outage')) throw new Error('an outage has an outcome');
  if ((!isOutage || judges) && paid.length === 0) throw new Error('it counts no call');
  if (evidence.ending.kind === 'completed' && paid.length !== turnCountOf(job)) throw new Error('it has other turns');
  return parsed.data;
}
