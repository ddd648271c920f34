import { UserError } from '../errors.js';
import type { Action } from '../evidence/actions.js';
import { FATES } from '../evidence/changes.js';
import { emptyEvidence, type Evidence } from '../evidence/evidence.js';
import { isKind, leavesOf } from '../suite/leaves.js';
import type { Check } from '../suite/types.js';
import { clipExcerpt } from './excerpt.js';
import type { Decision } from './decision.js';
import { decideWithoutJudge, gradingOf } from './grade.js';
import { leavesOfCheck } from './needs.js';

/** Throws a UserError for the first check whose `ast` could never match, or that gets one of its examples wrong. */
export async function verifyExamples(checks: readonly Check[]): Promise<void> {
  for (const check of checks) {
    const asts = leavesOfCheck(check).flatMap((leaf) => (isKind(leaf, 'ast') ? [leaf.ast] : []));
    const labelsFor = asts.length > 0 ? (await import('./ast/verify.js')).verifyAsts(asts, check) : () => ['txt'];
    if (!check.examples || !canTryExamples(check)) continue;
    // An example is a single item, so the keys that select among items are ignored.
    const paths = check.in === 'code' ? undefined : check.paths;
    const setAside = { at: undefined, when: undefined, after: undefined, before: undefined, succeeded: undefined };
    const bare = { ...check, ...setAside, paths, turn: undefined, change: undefined, isStanding: undefined };
    for (const expected of ['pass', 'fail'] as const) {
      for (const example of check.examples[expected]) {
        const problem = problemWith(await tryExample(bare, example, labelsFor(example)), expected);
        if (!problem) continue;
        throw new UserError(
          `The check "${check.id}" should ${expected} its example ${JSON.stringify(clipExcerpt(example))}, but ${problem}`,
          'Correct the matcher or the example.',
          check.definedAt,
        );
      }
    }
  }
}

/** An example has no path and no tree to run a command in, and a judge would cost a call. */
function canTryExamples(check: Check): boolean {
  const kinds = ['run', 'judge', ...(check.in === 'code' ? ['glob'] : [])];
  return ![check.matcher, check.where].flatMap(leavesOf).some((leaf) => kinds.some((kind) => isKind(leaf, kind)));
}

/** A code example is read in the first language in which the check can be decided. */
async function tryExample(check: Check, example: string, labels: string[]): Promise<Decision> {
  let first: Decision | undefined;
  for (const label of labels) {
    const grading = gradingOf([check], evidenceOf(check, example, label));
    // An example has no exit status, so each of its commands is taken to have run.
    for (const step of grading.timeline.steps) step.ran = true;
    const [decision] = await decideWithoutJudge([check], grading);
    if (decision!.kind !== 'unknown') return decision!;
    first ??= decision;
  }
  return first!;
}

function problemWith(decision: Decision, expected: 'pass' | 'fail'): string | undefined {
  if (decision.kind === 'yes') return expected === 'pass' ? undefined : 'it passes.';
  if (decision.kind === 'no') return expected === 'fail' ? undefined : 'it fails.';
  return `it cannot be judged. ${'reason' in decision ? decision.reason : ''}`;
}

function evidenceOf({ in: source, part }: Check, example: string, label: string): Evidence {
  const evidence: Evidence = { ...emptyEvidence(), actions: [{ kind: 'tool', name: 'example' }] };
  const lines = example.split('\n').flatMap((line) => line.trim() || []);
  switch (source) {
    case 'answer':
      return { ...evidence, answer: example };
    case 'code': {
      const added = [{ line: 1, text: example }];
      return { ...evidence, files: [{ path: `example.${label}`, change: 'added', added, content: `${example}\n` }] };
    }
    case 'tools':
    case 'skills':
      return { ...evidence, actions: lines.map((name) => ({ kind: source === 'tools' ? 'tool' : 'skill', name })) };
    case 'commands':
    case 'shell':
      return { ...evidence, actions: [{ kind: 'command', command: example }] };
    case 'reads':
    case 'edits': {
      const kind = source === 'reads' ? 'read' : 'edit';
      return { ...evidence, actions: [...evidence.actions!, ...lines.map((path): Action => ({ kind, path }))] };
    }
    case 'files':
      return { ...evidence, files: lines.map((path) => ({ path, change: 'modified', added: [] })) };
    case 'dirty': {
      const dirty = lines.map((line) => ({
        path: line.replace(/^\w+:? */, '') || 'example',
        fate: FATES.find((fate) => line.startsWith(fate)) ?? ('unknown' as const),
      }));
      return { ...evidence, dirty };
    }
    case 'commits': {
      const commit = part === 'body' ? { subject: '', body: example } : { subject: lines[0] ?? '', body: '' };
      return { ...evidence, commits: part === 'body' || lines.length > 0 ? [commit] : [] };
    }
  }
}
