import * as z from 'zod';
import { FATES } from '../evidence/changes.js';
import { exactlyOneOf, oneOrMany, refuse, withoutUndefined } from './fields.js';
import { ACTION_SOURCES, isKind, landmarkOf, leavesOf, looksAtWholeWork } from './leaves.js';
import { globPattern, matcherSchema } from './matcher-schema.js';
import type { Leaf } from './leaves.js';
import type { Condition, Matcher, Source, When } from './types.js';

export const QUANTIFIERS = ['must', 'must_not', 'each'] as const;
export const landmark = z.strictObject({ command: matcherSchema });

export const conditionFields = z.strictObject({
  in: z
    .enum(['answer', 'code', 'commands', 'shell', 'tools', 'skills', 'reads', 'edits', 'files', 'commits', 'dirty'])
    .default('answer')
    .describe('What to look at.'),
  must: matcherSchema.optional().describe('At least one item matches.'),
  must_not: matcherSchema.optional().describe('No item matches.'),
  each: matcherSchema.optional().describe('There is an item, and every item matches.'),
  paths: oneOrMany(globPattern).optional().describe('Keeps the items in these paths, written as in .gitignore.'),
  turn: z.int().min(1).optional().describe("Keeps what came in answer to this message of the user's, from 1."),
  where: matcherSchema.optional().describe('Keeps the items that match.'),
  after: z
    .union([z.literal('last-edit'), landmark])
    .optional()
    .describe('Keeps what came after the last such step.'),
  before: z
    .union([z.literal('first-edit'), landmark])
    .optional()
    .describe('Keeps what came before the first such step.'),
  succeeded: z.boolean().optional().describe('Keeps the commands known to have ended well; if false, to have failed.'),
  change: z.enum(['added', 'modified', 'deleted']).optional().describe('Keeps the files that changed in this way.'),
  part: z.enum(['subject', 'body']).optional().describe('The part of each commit message. Defaults to the subject.'),
});

const member = z.lazy(() => whenSchema);

export const whenSchema: z.ZodType<When> = z
  .union([
    conditionFields.meta(exactlyOneOf(...QUANTIFIERS)).transform(toCondition),
    z.strictObject({ any: z.array(member).min(1) }),
    z.strictObject({ all: z.array(member).min(1) }),
  ])
  .meta({ id: 'when' });

/** These keys fit only these sources. Elsewhere they would never match, and a `must_not` would always pass. */
const NARROWING_SOURCES = {
  paths: ['code', 'files', 'reads', 'edits', 'dirty'],
  after: ACTION_SOURCES,
  before: ACTION_SOURCES,
  succeeded: ['commands', 'shell'],
  change: ['files', 'code'],
  part: ['commits'],
} satisfies Record<string, readonly Source[]>;
const MATCHER_SOURCES: Record<string, Source[]> = { glob: ['files', 'reads', 'edits', 'code', 'dirty'], ast: ['code'] };

export function toCondition(fields: z.output<typeof conditionFields>, context: z.RefinementCtx): Condition {
  const [quantifier, second] = QUANTIFIERS.filter((name) => fields[name] !== undefined);
  if (!quantifier) return refuse(context, 'This has nothing to test.', 'Add "must", "must_not" or "each".');
  if (second) return refuse(context, `This has both "${quantifier}" and "${second}".`, 'Make it two checks.', second);

  for (const [key, sources] of Object.entries(NARROWING_SOURCES)) {
    if (key in fields) requireSource(context, key, fields.in, sources, key);
  }
  const { paths, turn, where, after, before, succeeded, change, part } = fields;
  const matcher = fields[quantifier]!;
  requireFit(context, quantifier, matcher, fields.in);
  requireFit(context, 'where', where, fields.in);
  requireFit(context, 'after', landmarkOf(after), 'commands');
  requireFit(context, 'before', landmarkOf(before), 'commands');
  if (fields.in === 'edits' && (after === 'last-edit' || before === 'first-edit')) {
    refuse(
      context,
      'No edit comes after the last or before the first.',
      'Name a command instead: { command: npm test }.',
    );
  }
  if (fields.in === 'code' && change === 'deleted') {
    refuse(context, 'A deleted file has no added lines.', 'Use "in: files".', 'change');
  }
  const narrowing = { paths, turn, where, after, before, succeeded, change, part };
  return withoutUndefined({ in: fields.in, quantifier, matcher, ...narrowing });
}

/** Refuses a matcher that could never match the items that it is tried on. */
export function requireFit(context: z.RefinementCtx, key: string, matcher: Matcher | undefined, source: Source): void {
  const leaves = leavesOf(matcher);
  for (const [kind, sources] of Object.entries(MATCHER_SOURCES)) {
    if (leaves.some((leaf) => isKind(leaf, kind))) requireSource(context, kind, source, sources, key);
  }
  if (!QUANTIFIERS.some((name) => name === key) && leaves.some(looksAtWholeWork)) {
    refuse(context, `"${key}" picks items, but "run" and "judge" look at a whole trial.`, 'Move it to "when".', key);
  }
  const word =
    source === 'dirty' && leaves.find((leaf) => typeof leaf === 'string' && !FATES.some((fate) => fate === leaf));
  if (typeof word === 'string') {
    const nextStep = `Use one of ${FATES.join(', ')}. To name a file, use "paths".`;
    refuse(context, `"${word}" is nothing that can become of uncommitted work.`, nextStep, key);
  }
  const operator = source === 'commands' && leaves.map(operatorSoughtBy).find(Boolean);
  if (operator) {
    const problem = `This looks for "${operator}", but a line is split into its commands at each such operator.`;
    refuse(context, problem, 'Use "in: shell", whose items are whole lines as typed.', key);
  }
}

function requireSource(
  context: z.RefinementCtx,
  name: string,
  source: Source,
  sources: readonly Source[],
  key: string,
): void {
  if (sources.includes(source)) return;
  const choices = sources.map((choice) => `"in: ${choice}"`).join(' or ');
  refuse(context, `"${name}" does not work on the ${source}.`, `Use it with ${choices}.`, key);
}

/**
 * Finds a shell operator that a matcher looks for. Pipes and redirections are left out, since a regex can see those.
 */
function operatorSoughtBy(leaf: Leaf): string | undefined {
  if (typeof leaf === 'string') return /^\s*(&&?|\|\|?|;)\s*$/.exec(leaf)?.[1];
  if (!isKind(leaf, 'regex')) return undefined;
  // An operator that only marks where a command starts or ends, or that is ruled out, does no harm.
  const sought = leaf.regex
    .replace(/\[\^(?:\\.|[^\]\\])*\]/g, '')
    .replace(/\((?:\?:)?(?:\\.|[^()\\])*\)/g, (group) =>
      /^\((\?:)?[$^]\||\|[$^]\)$|^\(\?<?!/.test(group) ? '' : group,
    );
  return /&&?|;|(?:\\\||\[\|\])(?:\\\||\[\|\]|\{2\})|\\\$\\\(|<</.exec(sought)?.[0].replace(/[\\[\]]/g, '');
}
