import { ZodError } from 'zod';
import { awakeMs } from '../clock.js';
import type { Ending, Transcript } from '../evidence/transcript.js';
import { parseJsonLines } from '../text/json-lines.js';
import type { Adapter, Progress } from './adapters/types.js';
import type { Finished, Watcher } from './process.js';
import { noUsage, ownFailure } from './reply.js';

/** A CLI is ended this long after its final event, or after it began to retry an error that cannot pass. */
const LINGER_MS = 3000;

export type StreamSummary = Pick<Transcript, 'ending' | 'answer' | 'usage' | 'model'> &
  Pick<Progress, 'commands' | 'problem'>;

export interface Follower extends Watcher {
  summarize(finished: Finished): StreamSummary;
}

export function follow(adapter: Adapter, timeoutMs: number): Follower {
  const progress: Progress = { answer: '', commands: 0, usage: noUsage(), model: null, produced: false, notes: {} };
  let deadline = awakeMs() + timeoutMs;
  let doneSince: number | undefined;
  let answeredAt: number | undefined;
  let endingInTime: Ending | undefined;
  return {
    stdout(lines) {
      for (const event of parseJsonLines<Record<string, unknown>>(lines)) {
        try {
          adapter.follow(progress, event);
        } catch (error) {
          if (!(error instanceof ZodError)) throw error;
          progress.problem ??= `its ${String(event.type)} event has an unexpected ${error.issues[0]!.path.join('.') || 'form'}`;
        }
      }
    },
    stderr(lines) {
      if (adapter.followStderr) for (const line of lines.split('\n')) adapter.followStderr(progress, line);
    },
    shouldEnd() {
      const now = awakeMs();
      if (now >= deadline) return false;
      const { ending, retrying, mayGoOn } = progress;
      const isDone = (ending && !mayGoOn) || (retrying && !['rate-limit', 'provider'].includes(retrying.cause));
      answeredAt = ending ? (answeredAt ?? now) : undefined;
      // A background command that still runs long after the answer is taken for a server, so the answer counts.
      endingInTime = mayGoOn && now - (answeredAt ?? now) < timeoutMs / 2 ? undefined : ending;
      doneSince = isDone ? (doneSince ?? now) : undefined;
      if (now - (doneSince ?? now) > LINGER_MS) deadline = now;
      return deadline === now;
    },
    summarize(finished) {
      const { answer, commands, problem, usage, model, retrying, produced } = progress;
      // What a CLI prints on being ended, such as "Operation cancelled", says nothing about the trial.
      const ending =
        (finished.endedBy ? endingInTime : progress.ending) ?? retrying ?? inferredEnding(produced, finished);
      return {
        ending,
        answer: ending.kind === 'completed' ? answer : '',
        commands,
        problem,
        usage,
        model,
      };
    },
  };
}

function inferredEnding(produced: boolean, finished: Finished): Ending {
  const failure = ownFailure(finished);
  if (produced) return failure;
  return failure.kind === 'timeout'
    ? { kind: 'outage', cause: 'provider', detail: 'The model had produced nothing when the time ran out' }
    : { kind: 'outage', cause: 'provider', detail: `It stopped before the model produced anything. ${failure.detail}` };
}
