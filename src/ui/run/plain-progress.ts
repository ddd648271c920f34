import { text } from '../layout/blocks.js';
import { print } from '../print.js';
import type { ProgressView } from '../types.js';
import { progressText } from './progress.js';

const LONGEST_SILENCE_MS = 30_000;

/** A line on stderr for each tenth of the way, and whenever a trial ends after a long silence. */
export function plainProgress(): ProgressView {
  let last = { done: 0, at: Date.now() };
  return {
    update(run, progress) {
      const due = progress.done - last.done >= progress.expected / 10 || Date.now() - last.at >= LONGEST_SILENCE_MS;
      if (progress.done === last.done || !due) return;
      last = { done: progress.done, at: Date.now() };
      print([text(progressText(progress, run))], process.stderr);
    },
    printAbove: (write) => write(),
    hide() {},
    show() {},
  };
}
