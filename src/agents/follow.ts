import type { Adapter, Progress } from './adapters/types.js';
import { parseJsonLines } from './json-lines.js';
import type { Finished, Watcher } from './process.js';
import { noUsage, ownFailure } from './reply.js';
import type { Ending, Transcript } from './types.js';

/** How long a CLI may go on after its last word, or retry what no retry can mend. */
const LINGER_MS = 3000;

export interface Follower extends Watcher {
  transcript(finished: Finished): Transcript;
}

/** Follows a CLI's output to a transcript. */
export function follow(adapter: Adapter, timeoutMs: number): Follower {
  const progress: Progress = { answer: '', actions: [], usage: noUsage(), model: null, produced: false, notes: {} };
  let deadline = Date.now() + timeoutMs;
  let doneSince: number | undefined;
  let endingInTime: Ending | undefined;
  return {
    stdout(lines) {
      for (const event of parseJsonLines<never>(lines)) {
        try {
          adapter.follow(progress, event);
        } catch (error) {
          // An event of a shape that the adapter does not know, as after an update of the CLI.
          if (!(error instanceof TypeError)) throw error;
        }
      }
    },
    stderr(lines) {
      if (adapter.followStderr) for (const line of lines.split('\n')) adapter.followStderr(progress, line);
    },
    shouldEnd() {
      const now = Date.now();
      if (now >= deadline) return false;
      const { ending, retrying } = progress;
      const isDone = ending ?? (retrying && !['rate-limit', 'provider'].includes(retrying.cause));
      endingInTime = ending;
      doneSince = isDone ? (doneSince ?? now) : undefined;
      if (now - (doneSince ?? now) > LINGER_MS) deadline = now;
      return deadline === now;
    },
    transcript(finished) {
      const { answer, actions, usage, model, retrying, produced } = progress;
      // What a CLI says on being ended, such as "Operation cancelled", is no account of the trial.
      const ending =
        (finished.endedBy ? endingInTime : progress.ending) ?? retrying ?? untoldEnding(produced, finished);
      return {
        ending,
        answer: ending.kind === 'completed' ? answer : '',
        actions,
        usage,
        model,
      };
    },
  };
}

function untoldEnding(produced: boolean, finished: Finished): Ending {
  const failure = ownFailure(finished);
  if (produced) return failure;
  return failure.kind === 'timeout'
    ? { kind: 'outage', cause: 'provider', detail: 'The model had produced nothing when the time ran out' }
    : { kind: 'outage', cause: 'provider', detail: `It stopped before the model produced anything. ${failure.detail}` };
}
