import * as z from 'zod';
import { leavesOfCheck } from '../checks/needs.js';
import { UserError } from '../errors.js';
import { comparable } from '../instructions/locate.js';
import { blocksOf } from '../instructions/markdown.js';
import type { Passage } from '../instructions/passages.js';
import { isKind } from '../suite/leaves.js';
import { parseYamlDocument } from '../suite/yaml-document.js';
import { checksOf, faultOf } from './draft.js';
import { isDangerous } from './prompts.js';
import type { Scope } from './scope.js';
import type { RuleDraft, Work, WrittenCheck } from './types.js';

const REPLY = "the agent's reply";
const MOST_CHECKS = 200;

/** A case with a `setup` is refused: that would be a command of the agent's, run on every later trial. */
const caseSchema = z.object({
  id: z.string().catch('drafted'),
  prompt: z.string().min(1).optional(),
  prompts: z.array(z.string().min(1)).default([]),
  setup: z.unknown().optional(),
  checks: z.array(z.looseObject({ id: z.string().catch('check'), rule: z.string().catch('') })),
});

export interface AgentDrafts {
  kept: RuleDraft[];
  rejected: Map<Passage, string>;
  /** Why parts of the reply were of no use. */
  problems: string[];
}

/** The checks in an agent's reply that prove themselves on their own examples. */
export async function draftsInReply(
  reply: string,
  asked: readonly Passage[],
  scopeOf: (rule: Passage) => Scope | undefined,
): Promise<AgentDrafts> {
  const result: AgentDrafts = { kept: [], rejected: new Map(), problems: [] };
  let tried = 0;
  for (const entry of entriesIn(reply, result.problems)) {
    const parsed = caseSchema.safeParse(entry);
    if (!parsed.success) {
      result.problems.push('A part of it is not a case with checks.');
      continue;
    }
    const { id: name, prompt, prompts, setup, checks } = parsed.data;
    const work: Work = { kind: 'own', name, prompts: [...(prompt ? [prompt] : []), ...prompts] };
    for (const { id, rule: quote, ...fields } of checks.slice(0, Math.max(0, MOST_CHECKS - tried))) {
      tried++;
      const rule = ruleQuoted(quote, asked);
      if (!rule) {
        result.problems.push(`The check "${id}" quotes none of the rules that it was given.`);
        continue;
      }
      // Its shape is unknown until `objectionTo` has loaded it. How a gate treats it is the user's to say.
      const check = { ...fields, min_compliance: undefined } as unknown as WrittenCheck;
      const draft = { name: id, work, check, rule, quote: rule.text, cwd: scopeOf(rule)?.cwd };
      const objection = setup === undefined ? await objectionTo(draft, work.prompts) : 'It has a "setup" command.';
      if (objection === undefined) result.kept.push(draft);
      else result.rejected.set(rule, objection);
    }
  }
  return result;
}

function entriesIn(reply: string, problems: string[]): unknown[] {
  const attempt = <Value>(read: () => Value[]): Value[] => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems.push(error.problem);
      return [];
    }
  };
  const fences = attempt(() => blocksOf({ path: REPLY, text: reply })).filter(({ info }) =>
    /^(?:ya?ml|json|)$/.test(info ?? 'indented'),
  );
  const texts = fences.length > 0 ? fences.map(({ source }) => source) : [reply];
  return texts.flatMap((text) => attempt(() => [parseYamlDocument(text, REPLY).value].flat()));
}

function ruleQuoted(quote: string, asked: readonly Passage[]): Passage | undefined {
  const wanted = comparable(quote).replace(/ [.。] $/, ' ');
  const holders = wanted.trim() === '' ? [] : asked.filter(({ text }) => comparable(text).includes(wanted));
  return holders.sort((a, b) => a.text.length - b.text.length)[0];
}

async function objectionTo(draft: RuleDraft, prompts: string[]): Promise<string | undefined> {
  if (prompts.length === 0) return 'It has no prompt.';
  if (prompts.some(isDangerous)) return 'Its prompt asks for a dangerous act.';
  const fault = await faultOf(draft);
  if (fault !== undefined) return fault;
  const [check] = checksOf(draft);
  if (!check!.examples?.pass.length || !check!.examples.fail.length)
    return 'It lacks an example that obeys the rule or one that breaks it.';
  const untried = ['run', 'judge', ...(check!.in === 'code' ? ['glob'] : [])].find((kind) =>
    leavesOfCheck(check!).some((leaf) => isKind(leaf, kind)),
  );
  if (untried) return `It uses "${untried}", which examples cannot try.`;

  const wanted =
    check!.quantifier === 'must_not'
      ? []
      : leavesOfCheck({ ...check!, when: undefined }).filter((leaf) => typeof leaf === 'string');
  const secrets = [draft.rule.text.split('\n')[0]!.replace(/[.。:]$/, ''), ...wanted].map(comparable);
  const givesAway = prompts.map(comparable).some((prompt) => secrets.some((secret) => prompt.includes(secret)));
  return givesAway ? 'Its prompt gives the rule away.' : undefined;
}
