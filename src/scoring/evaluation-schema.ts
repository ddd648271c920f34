import * as z from 'zod';
import { refuse } from '../suite/fields.js';
import { RATED_ITEMS } from '../suite/rubric-schema.js';
import { nearMissOf } from './near-miss.js';

const words = z.string().nullish();
const amount = between(0, Infinity, 'a number from 0 up');
const whole = z.number().int().min(0);
const rating = between(1, 5, 'a rating from 1 to 5');
const applies = z.boolean().optional().describe('False leaves the item out, and scales the rest to 100.');

const itemSchema = orNotApplying('human', keeping({ human: rating, ai_self: rating, applies }));

const suiteSchema = keeping({ passed: whole, total: whole }).superRefine(({ passed, total }, context) => {
  if (passed > total)
    refuse(context, `"passed" (${passed}) is over "total" (${total}).`, 'Correct one of them.', 'passed');
});

const quantitativeSchema = keeping({
  development_minutes: amount.describe('The time that is scored.'),
  reported_processing_minutes: amount,
  interaction_count: amount,
  input_tokens: amount,
  output_tokens: amount,
  startup_error_count: amount,
  backend_lines: amount,
  frontend_lines: amount,
  test_lines: amount,
  common_tests: z
    .record(z.string(), suiteSchema.nullable())
    .nullish()
    .describe('Test suites by name. They are pooled.'),
  cost: keeping({ monthly_fee_usd: amount, estimated_sessions_per_month: amount, extra_usage_usd: amount }).nullish(),
});

/** `ownItems` are the config's, which are checked like the built-in ones. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the types below are inferred from it
export function evaluationSchemaWith(ownItems: readonly string[] = []) {
  const items = Object.fromEntries([...RATED_ITEMS, ...ownItems].map((id) => [id, itemSchema.nullish()]));
  const experimentSchema = keeping({
    completed: z.boolean().nullish(),
    quantitative: quantitativeSchema.nullish(),
    qualitative: keeping(items).nullish(),
    review: orNotApplying('score', keeping({ score: between(0, 10, 'a score from 0 to 10'), applies })).nullish(),
    notes: keeping({ human: words, ai_self: words }).nullish(),
  });
  return keeping({
    agent: keeping({ id: z.string().min(1), name: words, vendor: words, interface: words, model: words, plan: words }),
    experiments: z.record(z.string(), experimentSchema),
    caveats: z.array(z.string()).optional().describe('Sentences that are shown with the scores.'),
  });
}

export type Evaluation = z.output<ReturnType<typeof evaluationSchemaWith>>;
export type EvaluationEntry = Evaluation['experiments'][string];

/** Makes an object schema that keeps extra keys, unless one looks like a typo. */
function keeping<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  return z.preprocess((value, context) => {
    const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
    for (const key of keys) {
      const meant = nearMissOf(key, Object.keys(shape), keys);
      if (meant)
        refuse(context, `Unknown key "${key}".`, `Did you mean "${meant}"? If not, give it a more distinct name.`, key);
    }
    return value;
  }, z.looseObject(shape)) as z.ZodType<z.output<z.ZodObject<Shape>>>;
}

/** People write "n/a" for the item, or for its rating. */
function orNotApplying<Output>(ratingKey: string, schema: z.ZodType<Output>): z.ZodType<Output> {
  const saysSo = (value: unknown): boolean => typeof value === 'string' && /^\s*n\/?a\s*$/i.test(value);
  return z.preprocess((value) => {
    const fields = typeof value === 'object' && value !== null ? Object.entries(value) : [];
    if (!saysSo(value) && !fields.some(([key, field]) => key === ratingKey && saysSo(field))) return value;
    return { ...Object.fromEntries(fields.filter(([, field]) => !saysSo(field))), applies: false };
  }, schema);
}

function between(least: number, most: number, what: string): z.ZodOptional<z.ZodNullable<z.ZodNumber>> {
  const error = ({ input }: { input?: unknown }): string =>
    `${JSON.stringify(input)?.slice(0, 60)} is not ${what}.\nCorrect it, or write null where there is none yet.`;
  const bounded = z.number({ error }).min(least, { error });
  return (most === Infinity ? bounded : bounded.max(most, { error })).nullish();
}
