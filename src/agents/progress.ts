import type { Adapter, Progress } from './adapters/types.js';
import { parseJsonLines } from './json-lines.js';
import type { Finished, Watcher } from './process.js';
import { noUsage, ownFailure } from './reply.js';
import type { Ending, Transcript } from './types.js';

/** How long a CLI may take to exit after its last word. */
const LINGER_MS = 3000;

export function noProgress(): Progress {
  return { answer: '', actions: [], usage: noUsage(), model: null, produced: false, notes: {} };
}

/** Follows a CLI's output into `progress`. */
export function watch(adapter: Adapter, progress: Progress): Watcher {
  let endedAt: number | undefined;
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
      endedAt = progress.ending ? (endedAt ?? Date.now()) : undefined;
      if (endedAt !== undefined) return Date.now() - endedAt > LINGER_MS;
      return progress.retrying !== undefined && !['rate-limit', 'provider'].includes(progress.retrying.cause);
    },
  };
}

export function transcriptOf(progress: Progress, finished: Finished): Transcript {
  const { answer, actions, usage, model } = progress;
  const ending = endingOf(progress, finished);
  return { ending, answer: ending.kind === 'completed' ? answer : '', actions, usage, model };
}

function endingOf({ ending, retrying, produced }: Progress, finished: Finished): Ending {
  const told = ending ?? retrying;
  if (told) return told;
  const failure = ownFailure(finished);
  if (produced) return failure;
  return failure.kind === 'timeout'
    ? { kind: 'outage', cause: 'provider', detail: 'The model had produced nothing when the time ran out' }
    : { kind: 'outage', cause: 'provider', detail: `It stopped before the model produced anything. ${failure.detail}` };
}
