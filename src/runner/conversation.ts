import { addUsage, noUsage } from '../agents/reply.js';
import type { AgentCall, AgentReply } from '../agents/types.js';
import type { Evidence } from '../evidence/evidence.js';
import type { Transcript } from '../evidence/transcript.js';
import type { PaidCall } from '../ledger/types.js';
import type { TrialJob, TrialResult } from './job.js';

const LEAST_CAP_USD = 0.01;

/** Holds the turns that a trial has played, and joins them into one piece of work. Most trials have only one. */
export class TrialTurns {
  private readonly prompts: string[];
  private readonly replies: AgentReply[] = [];
  private wallMs = 0;

  constructor(
    private readonly job: TrialJob,
    private readonly root: string,
  ) {
    this.prompts = [job.prompt, ...(job.followUps ?? [])];
  }

  /** The user's next message would make no sense after a reply that did not come. */
  get isOver(): boolean {
    const last = this.replies.at(-1)?.transcript.ending;
    return last !== undefined && (last.kind !== 'completed' || this.replies.length === this.prompts.length);
  }

  get nextCall(): AgentCall {
    const { history, fork, cwd, timeoutMs, maxCost, trialNumber, reach } = this.job;
    const call = { prompt: this.prompts[this.replies.length]!, cwd, timeoutMs, maxCost, trialNumber, reach };
    if (this.replies.length === 0) return { ...call, history, fork };
    const earlier = this.replies.map((reply, index) => ({ user: this.prompts[index]!, assistant: told(reply).answer }));
    const spent = usageOf(this.paid).cost ?? 0;
    return { ...call, earlier, maxCost: maxCost && Math.max(LEAST_CAP_USD, Number((maxCost - spent).toFixed(2))) };
  }

  add(reply: AgentReply, wallMs: number): void {
    this.replies.push(reply);
    this.wallMs += wallMs;
  }

  /** The result is fit to store, and has no changes yet. */
  get result(): TrialResult {
    const { replies, paid } = this;
    const joined = (output: 'stdout' | 'stderr'): string =>
      replies.map((reply) => reply[output]).reduce((all, next) => (/[^\n]$/.test(all) ? `${all}\n` : all) + next);
    return {
      evidence: this.evidenceOf(replies.map(({ transcript }) => transcript)),
      stdout: joined('stdout'),
      stderr: joined('stderr'),
      denied: replies.flatMap(({ denied }) => denied),
      wallMs: Math.round(this.wallMs),
      results: {},
      paid,
    };
  }

  /** This evidence still has its secrets, so only checks may see it. */
  get unredacted(): Evidence {
    return this.evidenceOf(this.replies.map(told));
  }

  private get paid(): PaidCall[] {
    return this.replies.map(({ transcript: { usage, ending, model } }) => ({ usage, ending, model }));
  }

  private evidenceOf(transcripts: Transcript[]): Evidence {
    const { wording, followUps, cwd = '' } = this.job;
    const setting = { version: 2, prompt: wording.text, cwd, root: this.root } as const;
    const work = followUps ? joinTurns(transcripts, [wording.text, ...followUps]) : transcripts[0]!;
    return { ...work, patch: '', files: [], commits: [], ...setting };
  }
}

function told({ transcript, unredacted }: AgentReply): Transcript {
  return { ...transcript, ...unredacted?.() };
}

function joinTurns(transcripts: Transcript[], prompts: string[]): Transcript & Pick<Evidence, 'turns'> {
  const firstCompacted = transcripts.findIndex(({ compacted }) => compacted);
  const wasCompactedBy = (index: number): true | undefined =>
    (firstCompacted >= 0 && index >= firstCompacted) || undefined;
  const actions = transcripts.flatMap(({ actions }, index) =>
    (actions ?? []).map((action) => ({
      ...action,
      turn: index + 1,
      afterCompaction: action.afterCompaction ?? (action.actor ? undefined : wasCompactedBy(index - 1)),
    })),
  );
  return {
    ...transcripts.at(-1)!,
    actions: transcripts.every((one) => one.actions) ? actions : null,
    unreadable: transcripts.find(({ unreadable }) => unreadable)?.unreadable,
    compacted: firstCompacted >= 0 || undefined,
    usage: usageOf(transcripts),
    model: transcripts.findLast(({ model }) => model)?.model ?? null,
    turns: transcripts.map(({ answer }, index) => ({
      prompt: prompts[index]!,
      answer,
      moment: { turn: index + 1, afterCompaction: wasCompactedBy(index) },
    })),
  };
}

export function usageOf(calls: readonly Pick<PaidCall, 'usage'>[]): Transcript['usage'] {
  const total = noUsage();
  for (const { usage } of calls) addUsage(total, usage);
  const overage = calls.some(({ usage }) => usage.overage) || undefined;
  return { ...total, firstInput: calls[0]?.usage.firstInput, overage };
}
