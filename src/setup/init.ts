import { join } from 'node:path';
import { briefFor, type Request } from '../drafts/agent-brief.js';
import { reviewsOf, type DraftReview } from '../drafts/agent-drafts.js';
import { checksOf, entriesOf } from '../drafts/checks.js';
import { RULES_FILE, updateOccasions } from '../drafts/init.js';
import { type Prove, proveOnHistory } from '../drafts/proof.js';
import { readRuleSources } from '../drafts/rule-sources.js';
import { saveChecks } from '../drafts/saved.js';
import { draftStandingChecks } from '../drafts/standing.js';
import { messageOf, UserError } from '../errors.js';
import type { RuleLocation } from '../instructions/types.js';
import { withAsker, type Asker } from '../pipeline/ask.js';
import type { Project, RunContext } from '../pipeline/context.js';
import { count } from '../report/view/numbers.js';
import { allChecksOf, loadSuite } from '../suite/suite.js';
import type { Check } from '../suite/types.js';

/** More would not fit in one reply. */
const RULES_A_CALL = 40;

export interface AgentDrafting {
  /** Rules whose judge the agent's patterns replaced. */
  replaced: number;
  /** Rules that keep their judge because the agent's patterns did not hold. */
  rejected: (RuleLocation & { detail: string })[];
  /** Agent calls made, and their cost in dollars where the agent reports one. */
  calls: number;
  cost: number | null;
  warnings: string[];
}

/** Quotes the calls, asks, and then has the agent write patterns for the rules that only have a judge. */
export async function draftWithAgent(context: RunContext, agent: string): Promise<AgentDrafting | undefined> {
  const { project, options, display } = context;
  const open = await openRules(project, options);
  if (open.length === 0) return undefined;
  const calls = Math.min(2 * Math.ceil(open.length / RULES_A_CALL), options.maxCalls ?? Infinity);
  const text =
    `${agent} can write patterns for the ${count(open.length, 'rule')} that only a judge checks, in at most ` +
    `${count(calls, 'call')}. It reads a copy of the repo, and is shown the lines of recent commits that its drafts flag.`;
  display.onEvent({ type: 'notice', level: 'info', text });
  if (options.dryRun || !(await display.confirm(`Ask ${agent}?`))) return undefined;

  const prove = proveOnHistory(project.root, (await readRuleSources(project.root)).files, context.signal);
  const reviews = new Map<number, DraftReview>();
  const warnings: string[] = [];
  const { calls: made, cost } = await withAsker(
    { ...context, options: { ...options, agents: [agent] } },
    async (asker) => {
      // What was paid for is kept, even if a later call fails or is interrupted.
      await askTwice(asker, open, { reviews, warnings, prove }).catch((error: unknown) => {
        if (reviews.size === 0) throw error;
        warnings.push(context.signal.aborted ? 'Interrupted.' : messageOf(error));
      });
      return asker.spent();
    },
  );
  const replaced = await replaceJudges(project, [...reviews.values()]);
  const rejected = [...reviews.values()].flatMap((review) => {
    const { file, line, endLine, text } = review.request.judged.rule;
    return 'problem' in review ? { file, line, endLine, text, detail: review.problem } : [];
  });
  return { replaced, rejected, calls: made, cost, warnings };
}

/** The rules with a drafted judge that nobody has changed. A dry run saved nothing, so there a new rule counts too. */
async function openRules({ root, suiteHome }: Project, { dryRun = false } = {}): Promise<Request[]> {
  const [{ files }, { standing }] = await Promise.all([readRuleSources(root), loadSuite(root, suiteHome)]);
  const contentOf = (check: Check): string => JSON.stringify({ ...check, id: undefined, definedAt: undefined });
  const own = standing.filter(({ definedAt }) => definedAt.file === join(suiteHome, RULES_FILE));
  const ids = new Map(own.map((check) => [contentOf(check), check.id]));
  const open = new Map<string, Request>();
  for (const judged of (await draftStandingChecks(root, files)).rules) {
    if (judged.kind !== 'judged') continue;
    const check = checksOf([judged])[0]!;
    const isUnsaved = dryRun && !standing.some(({ rule }) => rule === check.rule);
    const judgeId = isUnsaved ? check.id : ids.get(contentOf(check));
    if (judgeId !== undefined && !open.has(judgeId)) open.set(judgeId, { number: open.size + 1, judged, judgeId });
  }
  return [...open.values()];
}

interface Progress {
  /** The latest for each rule, by its number. */
  reviews: Map<number, DraftReview>;
  warnings: string[];
  prove: Prove;
}

async function askTwice(asker: Asker, open: Request[], progress: Progress): Promise<void> {
  if (!(await askInBatches(asker, open, progress))) return;
  const failed = [...progress.reviews.values()].flatMap(({ request, written, ...review }) =>
    'problem' in review ? { ...request, firstTry: { checks: written, problem: review.problem } } : [],
  );
  await askInBatches(asker, failed, progress);
}

/** False if it had to stop early. */
async function askInBatches(
  asker: Asker,
  requests: Request[],
  { reviews, warnings, prove }: Progress,
): Promise<boolean> {
  const agent = asker.agents[0]!;
  const { key } = agent.identity;
  for (let start = 0; start < requests.length; start += RULES_A_CALL) {
    const batch = requests.slice(start, start + RULES_A_CALL);
    const reply = await asker.ask(agent, briefFor(batch));
    if (reply?.ending.kind !== 'completed') {
      const ending = reply && ('detail' in reply.ending ? reply.ending.detail : reply.ending.kind);
      const why = ending ? `${key} gave no answer (${ending})` : '--budget or --max-calls allows no further call';
      warnings.push(`${why}, which leaves ${count(requests.length - start, 'rule')} with a judge.`);
      return false;
    }
    try {
      for (const review of await reviewsOf(reply.answer, batch, prove)) reviews.set(review.request.number, review);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      warnings.push(`A reply of ${key} could not be used. ${error.problem}`);
    }
  }
  return true;
}

/** The file is read again, since the user may have changed a check while the agent worked. */
async function replaceJudges(project: Project, reviews: DraftReview[]): Promise<number> {
  const { root, suiteHome } = project;
  const unchanged = new Set((await openRules(project)).map(({ judgeId }) => judgeId));
  const kept = reviews.flatMap((review) => {
    const { judgeId } = review.request;
    return 'kept' in review && unchanged.has(judgeId) ? { judgeId, rule: review.kept } : [];
  });
  if (kept.length === 0) return 0;
  const takenIds = allChecksOf(await loadSuite(root, suiteHome)).map(({ id }) => id);
  const entries = entriesOf(
    kept.map(({ rule }) => rule),
    takenIds,
  );
  await saveChecks(
    root,
    join(suiteHome, RULES_FILE),
    entries,
    kept.map(({ judgeId }) => judgeId),
  );
  await updateOccasions(root, suiteHome);
  return kept.length;
}
