import { posix } from 'node:path';
import * as z from 'zod';
import { conditionFields, landmark, QUANTIFIERS, requireFit, toCondition, whenSchema } from './condition-schema.js';
import { exactlyOneOf, oneOrMany, refuse, share, text, withoutUndefined } from './fields.js';
import type { Case, Check, When } from './types.js';

type UnplacedCheck = Omit<Check, 'definedAt'>;
type UnplacedCase = Omit<Case, 'definedAt' | 'checks'> & { checks: UnplacedCheck[] };

/** The limit is a day, because Node fires a timer of over 24 days at once. */
const MAX_TIMEOUT_SECONDS = 86_400;

const id = text
  .max(200)
  .refine((value) => !/\p{Cc}/u.test(value), 'An id is one line of plain text.\nUse a name such as "runs-tests".')
  .transform((value) => value.normalize().trim());

const revision = z.string().regex(/^[^\s\p{Cc}]+$/u, 'A base is one word.\nGive a commit, such as 4f2a9c1, or a tag.');

const examples = z.union([z.string(), z.array(z.string())]).transform((value) => [value].flat());

const folder = text.transform((typed, context) => {
  const path = posix.normalize(typed.replaceAll('\\', '/'));
  if (!/^(?:\/|[A-Za-z]:\/|\.\.(?:\/|$))/.test(path)) return path.replace(/\/$/, '');
  return refuse(
    context,
    `"${typed}" is not a folder inside the repo.`,
    'Give it from the repo root, such as packages/api.',
  );
});

const checkSchema = z
  .strictObject({
    id: id.describe('Unique among the checks of the suite.'),
    description: text.optional(),
    rule: text.optional().describe('A quote of the rule, which ties the check to its line.'),
    type: text.optional().describe('Such as command, style, architecture, prohibition, commit or workflow.'),
    ...conditionFields.shape,
    at: landmark.optional().describe('The check is tried at each such command, on the work up to it.'),
    when: whenSchema.optional().describe('The check is exercised only where this holds.'),
    min_compliance: share.optional().describe("Overrides the gate's threshold; 0 exempts the check."),
    examples: z
      .strictObject({ pass: examples.default([]), fail: examples.default([]) })
      .optional()
      .describe('Evidence that the check must pass and fail. Tried before any call.'),
  })
  .meta({ id: 'check', ...exactlyOneOf(...QUANTIFIERS) })
  .transform((fields, context): UnplacedCheck => {
    const { id, description, rule, type, at, when, min_compliance: minCompliance, examples } = fields;
    requireFit(context, 'at', at?.command, 'commands');
    return withoutUndefined({
      id,
      description,
      rule,
      type,
      ...toCondition(fields, context),
      at,
      when,
      minCompliance,
      examples,
    });
  });

export const checkFileSchema = z.union([checkSchema, z.array(checkSchema)]);

const caseFields = z.strictObject({
  id: id.describe('Unique among the cases of the suite.'),
  description: text.optional(),
  prompt: text.optional().describe('What the agent is asked.'),
  prompts: oneOrMany(text).optional().describe('Several wordings, used in turn.'),
  turns: z.array(text).min(1).optional().describe("The user's messages, in order. Each is a call."),
  base: revision.optional().describe("Trials start from this commit, with today's instruction files."),
  setup: text.optional().describe('A shell command that makes the starting state.'),
  dirty: text.optional().describe("A shell command that leaves uncommitted work of the user's, after setup."),
  git_hooks: z.boolean().optional().describe("The checkout's git hooks run in the trial."),
  cwd: folder.optional().describe('Where the agent starts, from the repo root.'),
  timeout: z.number().positive().max(MAX_TIMEOUT_SECONDS).optional().describe('Seconds.'),
  occasions: z.array(id).optional().describe('Of a job: the standing checks that it is expected to exercise.'),
  checks: z.array(checkSchema).min(1).optional(),
  check: text.optional().describe('Short form: literal text to look for in the answer.'),
  expected_with_instructions: z.boolean().optional().describe('Short form: false makes it a must_not.'),
  expected_without_instructions: z.boolean().optional().describe('Short form: only annotates the report.'),
  min_compliance: share.optional().describe("Short form: overrides the gate's threshold; 0 exempts the check."),
});
type CaseFields = z.output<typeof caseFields>;

const REQUEST_KEYS = ['prompt', 'prompts', 'turns'] as const;

const caseSchema = caseFields
  .meta({ id: 'case', allOf: [exactlyOneOf(...REQUEST_KEYS), { not: { required: ['check', 'checks'] } }] })
  .transform((fields, context): UnplacedCase => {
    const { id, description, base, setup, dirty, cwd, timeout: timeoutSeconds } = fields;
    const request = requestOf(fields, context);
    const checks = checksOf(fields, context);
    refuseLaterTurns(fields.checks ?? [], fields.turns?.length ?? 1, context);
    return withoutUndefined({
      id,
      description,
      ...request,
      base,
      setup,
      dirty,
      gitHooks: fields.git_hooks || undefined,
      cwd,
      timeoutSeconds,
      occasions: fields.occasions,
      checks,
    });
  });

export const caseFileSchema = z.union([caseSchema, z.array(caseSchema)]);

function requestOf(fields: CaseFields, context: z.RefinementCtx): Pick<Case, 'prompts' | 'followUps'> {
  const [key, second] = REQUEST_KEYS.filter((name) => fields[name] !== undefined);
  if (!key) return refuse(context, 'This case has no prompt.', 'Add "prompt", "prompts" or "turns".');
  if (second) {
    const nextStep = second === 'turns' ? 'Keep one. The first of "turns" is the prompt.' : 'Keep one.';
    return refuse(context, `This case has both "${key}" and "${second}".`, nextStep, second);
  }
  if (!fields.turns) return { prompts: fields.prompts ?? [fields.prompt!] };
  const followUps = fields.turns.slice(1);
  return { prompts: fields.turns.slice(0, 1), ...(followUps.length > 0 && { followUps }) };
}

function refuseLaterTurns(checks: UnplacedCheck[], turnCount: number, context: z.RefinementCtx): void {
  const visit = (when: When, path: PropertyKey[]): void => {
    if ('any' in when) when.any.forEach((member, index) => visit(member, [...path, 'any', index]));
    else if ('all' in when) when.all.forEach((member, index) => visit(member, [...path, 'all', index]));
    else if ((when.turn ?? 1) > turnCount) {
      const problem = `There is no turn ${when.turn}: this case has ${turnCount === 1 ? 'only one' : turnCount}.`;
      refuse(context, problem, 'Lower "turn", or list more messages under "turns".', ...path, 'turn');
    }
  };
  checks.forEach((check, index) => {
    visit(check, ['checks', index]);
    if (check.when) visit(check.when, ['checks', index, 'when']);
  });
}

function checksOf(fields: CaseFields, context: z.RefinementCtx): UnplacedCheck[] {
  if (fields.checks) {
    const stray = Object.keys(fields).find(
      (key) => key === 'check' || key === 'min_compliance' || key.startsWith('expected_'),
    );
    if (!stray) return fields.checks;
    return refuse(context, `"${stray}" belongs to the short form, which has no "checks".`, 'Keep one form.', stray);
  }
  // A case with no checks is a job, on whose work the standing checks are tried.
  if (!fields.check) return [];
  return [
    withoutUndefined({
      id: fields.id,
      description: fields.description,
      in: 'answer',
      quantifier: fields.expected_with_instructions === false ? 'must_not' : 'must',
      matcher: fields.check,
      minCompliance: fields.min_compliance,
      expectedWithoutInstructions: fields.expected_without_instructions,
    }),
  ];
}
