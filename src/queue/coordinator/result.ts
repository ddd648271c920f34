import * as z from 'zod';
import { actionSchema } from '../../evidence/actions.js';
import type { TrialJob, TrialResult } from '../../runner/job.js';
import { unwrap } from '../parcels.js';

const amount = z.number().nonnegative();
const detail = z.string();

const usage = z.looseObject({
  input: amount.nullable(),
  cached: amount.nullable(),
  output: amount.nullable(),
  cost: amount.nullable(),
  firstInput: amount.optional(),
});

const ending = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('completed') }),
  z.object({ kind: z.literal('timeout') }),
  z.object({ kind: z.literal('cut-short'), detail }),
  z.object({ kind: z.literal('crashed'), detail }),
  z.object({
    kind: z.literal('outage'),
    cause: z.enum([
      'auth',
      'plan-limit',
      'rate-limit',
      'provider',
      'overflow',
      'setup',
      'harness',
      'budget',
      'disk',
      'evidence',
    ]),
    detail,
    resetsAt: z.string().optional(),
  }),
]);

const file = z.looseObject({
  path: z.string(),
  change: z.enum(['added', 'modified', 'deleted']),
  added: z.array(z.object({ line: z.int(), text: z.string() })),
  content: z.string().optional(),
});

const checkResult = z.looseObject({
  outcome: z.enum(['passed', 'failed', 'notExercised', 'outage']),
  excerpt: z.looseObject({ text: z.string(), place: z.string(), line: z.int().optional() }).optional(),
  reason: z.string().optional(),
  modelJudged: z.literal(true).optional(),
});

/** It has no `task` and no `reusedFrom`: those are not a worker's to say. */
const resultSchema: z.ZodType<TrialResult> = z.object({
  evidence: z.looseObject({
    ending,
    answer: z.string(),
    actions: z.array(actionSchema).nullable(),
    usage,
    model: z.string().nullable(),
    prompt: z.string(),
    cwd: z.string(),
    root: z.string(),
    files: z.array(file),
    commits: z.array(z.looseObject({ subject: z.string(), body: z.string() })),
    patch: z.string(),
  }),
  stdout: z.string(),
  stderr: z.string(),
  denied: z.array(z.string()),
  wallMs: amount,
  results: z.record(z.string(), checkResult),
  paid: z.array(z.object({ usage, ending, model: z.string().nullish() })).max(2),
  judgeReply: z.string().optional(),
});

/** Throws unless the parcel is a whole result, of this very job, that does not contradict itself. */
export async function readResult(parcel: string, job: TrialJob): Promise<TrialResult> {
  const parsed = resultSchema.safeParse(JSON.parse((await unwrap(parcel)).toString()));
  if (!parsed.success) throw new Error(`${parsed.error.issues[0]!.path.join('.') || 'it'} is malformed`);
  const { evidence, results, paid } = parsed.data;
  const isOutage = evidence.ending.kind === 'outage';
  const outcomes = Object.values(results);
  if (evidence.prompt !== job.wording.text) throw new Error('it is of another prompt');
  if (outcomes.length !== job.checks.length || job.checks.some(({ id }) => !Object.hasOwn(results, id))) {
    throw new Error('it is of other checks');
  }
  if (isOutage && outcomes.some(({ outcome }) => outcome !== 'outage')) throw new Error('an outage has an outcome');
  if (!isOutage && paid.length === 0) throw new Error('it counts no call');
  return parsed.data;
}
