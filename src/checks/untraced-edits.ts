import type { Evidence } from '../evidence/evidence.js';
import { invocationOf } from '../shell/invocation.js';
import type { Step } from './steps.js';

const OUTSIDE_THE_TREE = /^(?:[/~$]|\.git\/)/;

/**
 * Finds the last step before `upTo` that may have made a file which is gone by the end, or removed a committed one. The
 * file system keeps no trace of such a file, so only the steps can tell of it.
 */
export function lastUntracedEdit(steps: Step[], { files, restored = [] }: Evidence, upTo: number): Step | undefined {
  const traced = new Set([...files, ...restored].map(({ path }) => path));
  const namedBy = ({ edited, moved }: Step): string[] =>
    [...edited, ...moved].flat().filter((path) => !OUTSIDE_THE_TREE.test(path) && !traced.has(path));
  const mayMake = (step: Step): boolean => /^(script|patch)$/.test(step.effect) || namedBy(step).length > 0;
  const mayRemove = (step: Step): boolean => /^(any|script|patch|checkout)$/.test(step.effect) || step.moved.length > 0;

  const done = steps.filter(({ ran, action }) => ran !== false && !action.status);
  const firstMade = done.find(mayMake)?.index ?? Infinity;
  const committed = done.find((step) => step.index > firstMade && isCommit(step))?.index ?? Infinity;
  const isRemovedLater = done.some((step) => step.index > upTo && mayRemove(step));
  return done.findLast(
    (step) =>
      step.index < upTo &&
      ((isRemovedLater && mayMake(step)) || (step.index > committed && (mayRemove(step) || mayMake(step)))),
  );
}

function isCommit({ command }: Step): boolean {
  const invocation = command && invocationOf(command.words);
  return invocation?.name === 'git' && invocation.subcommands[0] === 'commit';
}
