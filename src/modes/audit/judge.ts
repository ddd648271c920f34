import { setTimeout } from 'node:timers/promises';
import { readBatch } from '../../audit/batches.js';
import { gradeWork } from '../../audit/grade.js';
import type { GradedHistory } from '../../audit/history.js';
import { RepoLayout } from '../../audit/repo-layout.js';
import { withoutSecrets } from '../../audit/secrets.js';
import type { GradedWork } from '../../audit/types.js';
import { messageOf } from '../../errors.js';
import type { Transcript } from '../../evidence/transcript.js';
import { type Asker, withAsker } from '../../pipeline/ask.js';
import type { RunContext } from '../../pipeline/context.js';
import { chooseAgents } from '../../pipeline/project.js';
import { count, dollars } from '../../report/view/numbers.js';
import { isTransient, RETRY_DELAYS_MS } from '../../runner/backoff.js';
import { DEFAULT_BUDGET_USD } from '../../runner/budget.js';

export interface Judging {
  /** The work that the judge graded, with all its grades. */
  works: GradedWork[];
  calls: number;
  notes: string[];
}

/** An audit calls no agent but the judge, so `--agent` and `--model` name it, and otherwise the config does. */
function withJudge({ project: { config }, options }: RunContext): RunContext['options'] {
  const { agent, model } = config.judge ?? {};
  if (options.agents) return options;
  return { ...options, agents: agent ? [agent] : undefined, model: options.model ?? model };
}

/** An outage that may pass is retried as a trial's is. Each try counts as a call. */
async function askWithRetries(asker: Asker, prompt: string, signal: AbortSignal): Promise<Transcript | undefined> {
  let reply = await asker.ask(asker.agents[0]!, prompt);
  for (const delay of RETRY_DELAYS_MS) {
    if (!reply || !isTransient(reply.ending)) break;
    await setTimeout(delay, undefined, { signal });
    reply = (await asker.ask(asker.agents[0]!, prompt)) ?? reply;
  }
  return reply;
}

/** Asks the judge about each piece of work that has an open question, the latest first, until the budget ends. */
export async function judgeHistory(history: GradedHistory, context: RunContext): Promise<Judging> {
  const { project, display, signal } = context;
  const options = withJudge(context);
  const { scope, batches, isOlder } = history;
  const isOpen = (work: GradedWork): boolean =>
    work.grades.some(({ needsJudge }, index) => needsJudge && !isOlder(work, scope.checks[index]!));
  const open = batches
    .flatMap(({ batch, works }) => works.filter(isOpen).map((work) => ({ work, batch })))
    .sort((a, b) => b.work.endedAt - a.work.endedAt);
  if (open.length === 0) return { works: [], calls: 0, notes: [] };

  const { key } = (await chooseAgents(project, options)).agents[0]!.identity;
  const calls = count(Math.min(open.length, options.maxCalls ?? Infinity), 'call');
  const quote = `The judge takes ${calls} of ${key}, one for each conversation or commit, and stops at ${dollars(options.budget ?? DEFAULT_BUDGET_USD)}. Its provider gets the requests, commands and changes, without the secrets that a scanner finds.`;
  display.onEvent({ type: 'notice', level: 'info', text: quote });
  if (options.dryRun || !(await display.confirm(`Ask ${key}?`)))
    return { works: [], calls: 0, notes: ['The judge was not asked.'] };

  const layout = new RepoLayout(scope.repo);
  const works: GradedWork[] = [];
  const judgeAll = async (asker: Asker): Promise<string> => {
    for (const { work, batch } of open) {
      signal.throwIfAborted();
      // Evidence is not kept, because that of a whole history would not fit in memory.
      const narrowed = 'commits' in batch ? { commits: batch.commits.filter(({ id }) => id === work.id) } : batch;
      const item = (await readBatch(narrowed, scope, layout)).items.find((one) => one.work.id === work.id);
      let isRefused = false;
      const judge = async (prompt: string): Promise<string | null> => {
        const reply = await askWithRetries(asker, (await withoutSecrets([prompt]))[0]!, signal);
        isRefused = reply === undefined;
        return reply?.ending.kind === 'completed' ? reply.answer : null;
      };
      const graded = item && (await gradeWork(scope, item, judge));
      if (isRefused) return '--budget or --max-calls allows no further call';
      if (graded) works.push(graded);
    }
    return 'the rest is gone from the disk';
  };
  return withAsker(
    { ...context, options },
    async (asker) => {
      // What was paid for is kept, even if a later call fails or is interrupted.
      const cause = await judgeAll(asker).catch((error: unknown) => {
        if (works.length === 0) throw error;
        return signal.aborted ? 'it was interrupted' : messageOf(error);
      });
      const notes =
        works.length < open.length ? [`The judge graded the latest ${works.length} of ${open.length}: ${cause}.`] : [];
      return { works, calls: asker.spent().calls, notes };
    },
    'empty',
  );
}
