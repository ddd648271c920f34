import * as z from 'zod';
import { verifyExamples } from '../checks/examples.js';
import { leavesOfCheck } from '../checks/needs.js';
import { UserError } from '../errors.js';
import { blocksOf } from '../instructions/markdown.js';
import { isKind } from '../suite/leaves.js';
import { parseStandingChecks } from '../suite/standing-checks.js';
import type { Check } from '../suite/types.js';
import { parseYamlDocument } from '../suite/yaml-document.js';
import { clipLine } from '../text/clip.js';
import { groupBy } from '../text/group-by.js';
import type { Request } from './agent-brief.js';
import { noteOn, type Proof, type Prove } from './proof.js';
import { withinScope } from './scope.js';
import type { Draft, DraftedRule } from './types.js';
import type { WrittenCheck } from './written-check.js';

/** A review says what became of the checks that an agent wrote for one rule. They stand or fall together. */
export type DraftReview = { request: Request; written: unknown[] } & ({ kept: DraftedRule } | { problem: string });

const REPLY = "the agent's reply";
const MOST_CHECKS_A_RULE = 8;
/** With fewer occasions than this, history says too little to drop a check that the agent has stood by. */
const ENOUGH_HISTORY = 4;

const entrySchema = z.looseObject({ id: z.string().catch('rule'), rule: z.coerce.number() });

/** Throws a UserError if the reply is not a list of checks. A rule that the agent left out has no review. */
export async function reviewsOf(reply: string, requests: readonly Request[], prove: Prove): Promise<DraftReview[]> {
  const byNumber = groupBy(entriesIn(reply), ({ rule }) => rule);
  const reviews: DraftReview[] = [];
  const sound: { request: Request; written: unknown[]; drafts: Draft[]; checks: Check[] }[] = [];
  for (const request of requests) {
    const written = byNumber.get(request.number);
    if (!written) continue;
    const drafts = written.map(({ id, ...fields }): Draft => {
      // Its shape is unknown until it has been loaded. Whether a gate counts it is the user's to say.
      const check = JSON.parse(
        JSON.stringify({ ...fields, rule: undefined, min_compliance: undefined }),
      ) as WrittenCheck;
      return { name: id, check: withinScope(check, request.judged.context.scope) };
    });
    try {
      sound.push({ request, written, drafts, checks: await loadAndTry(drafts, request) });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      reviews.push({ request, written, problem: error.problem });
    }
  }
  const proofs = sound.length > 0 ? await prove(sound.flatMap(({ checks }) => checks)) : {};
  for (const { request, written, drafts, checks } of sound) {
    const own = checks.map(({ id }) => proofs[id]!);
    const problem = own.map((proof) => objectionFrom(proof, request)).find(Boolean);
    const noted = drafts.map((draft, index) => ({ ...draft, note: `Written by an agent. ${noteOn(own[index]!)}` }));
    const kept: DraftedRule = { ...request.judged, kind: 'watched', drafts: noted };
    reviews.push(problem ? { request, written, problem } : { request, written, kept });
  }
  return reviews;
}

function entriesIn(reply: string): z.infer<typeof entrySchema>[] {
  const fences = blocksOf({ path: REPLY, text: reply }).filter(({ info }) =>
    /^(?:ya?ml|json|)$/.test(info ?? 'indented'),
  );
  const texts = fences.length > 0 ? fences.map(({ source }) => source) : [reply];
  const values = texts.flatMap((text) => [parseYamlDocument(text, REPLY).value].flat());
  const entries = values.flatMap((value) => entrySchema.safeParse(value).data ?? []);
  if (entries.length > 0 || values.length === 0) return entries;
  throw new UserError('It holds no check that gives the number of a rule.', 'Run this again.');
}

async function loadAndTry(drafts: Draft[], { number, judged }: Request): Promise<Check[]> {
  const refuse = (problem: string): never => {
    throw new UserError(problem, 'Correct the check.');
  };
  if (drafts.length > MOST_CHECKS_A_RULE) refuse(`A rule may have ${MOST_CHECKS_A_RULE} checks at most.`);
  const fields = drafts.map(({ name, check }, index) => ({
    id: `${number}.${index + 1} ${name}`,
    rule: judged.rule.text,
    ...check,
  }));
  const checks = parseStandingChecks(JSON.stringify(fields), REPLY);
  for (const check of checks) {
    const { examples, quantifier, when, at, where } = check;
    const uses = (kind: string, part: Check): boolean => leavesOfCheck(part).some((leaf) => isKind(leaf, kind));
    if (uses('run', check) || uses('judge', check)) refuse('It uses "run" or "judge", which examples cannot try.');
    if (check.in === 'code' && uses('glob', { ...check, when: undefined }))
      refuse('It uses "glob" on code. Use "paths".');
    if (!examples?.pass.length || !examples.fail.length) refuse('It lacks an example that passes or one that fails.');
    const hasOccasion = when ?? at ?? (quantifier === 'each' ? where : undefined);
    if (quantifier !== 'must_not' && !hasOccasion) refuse('It has no "when", so it would fail unrelated work.');
  }
  await verifyExamples(checks);
  return checks;
}

/** Past work may really have broken a rule. So the agent looks at what was flagged, and only then does a count decide. */
function objectionFrom({ exercised, passed, violations }: Proof, { firstTry }: Request): string | undefined {
  const holds = firstTry ? exercised < ENOUGH_HISTORY || passed >= exercised / 2 : passed === exercised;
  const shown = violations.slice(0, 3).map(({ text }) => JSON.stringify(clipLine(text, 200)));
  return holds ? undefined : `It failed ${exercised - passed} of ${exercised} recent commits, at ${shown.join(', ')}.`;
}
