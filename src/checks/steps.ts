import { posix } from 'node:path';
import type { Action } from '../evidence/actions.js';
import type { Evidence } from '../evidence/evidence.js';
import type { ShellCommand } from '../shell/command.js';
import { fatesOf } from '../shell/fates.js';
import { pathsReadBy, type Writes, writesOf } from '../shell/files.js';
import type { Fate } from '../shell/flow.js';
import { invocationOf } from '../shell/invocation.js';
import { parseShell } from '../shell/parse.js';
import { pathFrom } from '../shell/state.js';
import { addedWorktreeOf, Checkouts } from './checkouts.js';

/**
 * Each path starts at the repo root, or is absolute if it lies outside. There are two if the shell's folder is
 * uncertain.
 */
export type PossiblePaths = string[];

/** A step is one use of a tool, or one command of a shell line. */
export interface Step extends Fate {
  index: number;
  action: Action;
  actionIndex: number;
  command?: ShellCommand;
  effect: Writes['effect'];
  /** The step may have worked in the checkouts that have these roots. */
  checkouts: string[];
  /** A command may have run in these folders. This is set only if none of them is known to be in a checkout. */
  elsewhere?: string[];
  read: PossiblePaths[];
  /** `Writes` explains these four lists. */
  edited: PossiblePaths[];
  moved: PossiblePaths[];
  mentioned: PossiblePaths[];
  captured: PossiblePaths[];
}

const LONGEST_PATH = 4096;
const NO_PATHS = { checkouts: [], read: [], edited: [], moved: [], mentioned: [], captured: [] };

export function stepsOf(evidence: Evidence): Step[] {
  const { root, cwd } = evidence;
  const checkouts = new Checkouts(evidence);
  const rootsOf = (paths: string[]): string[] => [...new Set(paths.flatMap((path) => checkouts.rootOf(path) ?? []))];
  const start = posix.resolve('/', root, cwd);
  const steps: Step[] = [];
  const written = new Set<string>();
  let lastFolder = start;

  for (const [actionIndex, action] of (evidence.actions ?? []).entries()) {
    const add = (step: Omit<Step, 'index' | 'action' | 'actionIndex'>): void => {
      steps.push({ ...step, index: steps.length, action, actionIndex });
      for (const path of step.edited.flat()) written.add(path);
    };
    if (action.kind !== 'command') {
      const place = 'path' in action ? [[checkouts.fromRoot(action.path)]] : [];
      const paths = action.kind === 'edit' ? ({ effect: 'edit', edited: place } as const) : { read: place };
      const roots = 'path' in action ? rootsOf([action.path]) : [];
      add({ ...NO_PATHS, effect: 'none', ran: true, ok: !action.status, checkouts: roots, ...paths });
      continue;
    }
    const script = parseShell(action.command, root);
    // A line that was refused is read as if it had succeeded, to show what the agent attempted.
    const result = action.status ? { exit: 0 } : { ...action, isUnfinished: isUnfinished(action, evidence) };
    const fates = fatesOf(script, result);
    // Some agents keep one shell for all their commands and others start afresh, so after a `cd` both are possible.
    const repeatsMove = script.folder !== '.' && lastFolder.endsWith(`/${script.folder}`);
    const guessed = lastFolder === start || repeatsMove ? [start] : [start, lastFolder];
    const starts = action.cwd === undefined ? guessed : [posix.resolve('/', root, action.cwd)];
    for (const command of script.commands) {
      const resolve = (path: string): string[] =>
        starts.map((folder) => pathFrom(pathFrom(folder, command.folder), path));
      const locate = (path: string): PossiblePaths => [
        ...new Set(resolve(path).map((whole) => checkouts.fromRoot(whole))),
      ];
      const folders = resolve(optionOf(command, 'git', '-C') ?? '.');
      const isElsewhere = !folders.some((folder) => checkouts.rootOf(folder) && !folder.includes('$'));
      const worktree = addedWorktreeOf(command.words);
      if (worktree && !isElsewhere) checkouts.add(resolve(worktree.folder).at(-1)!);
      const { effect, edited, moved, mentioned, captured, runs } = writesOf(command);
      const isOwnScript =
        effect === 'any' && runs !== undefined && locate(runs).some((path) => isScratch(path, written, evidence));
      const targets = effect === 'edit' || effect === 'none' ? [...edited, ...moved, ...captured] : [];
      add({
        ...fates.get(command),
        elsewhere: isElsewhere ? folders : undefined,
        command,
        effect: isOwnScript ? 'script' : worktree?.namesCommit ? 'checkout' : effect,
        // An argument may lead to another checkout, as in `npm --prefix ../fix test`.
        checkouts: rootsOf((targets.length > 0 ? targets : ['.', ...command.words.slice(1)]).flatMap(resolve)),
        read: pathsReadBy(command).map(locate),
        ...{
          edited: edited.map(locate),
          moved: moved.map(locate),
          mentioned: mentioned.map(locate),
          captured: captured.map(locate),
        },
      });
    }
    // A line such as `A=1` has no command, but it still takes its place in the order.
    if (script.commands.length === 0) add({ ...NO_PATHS, effect: 'none', ran: true });
    const folder = pathFrom(starts.at(-1)!, script.folder);
    lastFolder = folder.length > LONGEST_PATH ? start : folder;
  }
  return steps;
}

/** Returns a test of whether any edit named a file. The actions are parsed only when the test is first used. */
export function handEditsIn(evidence: Evidence): (path: string) => boolean {
  let edited: Set<string> | undefined;
  return (path) => {
    edited ??= new Set(stepsOf(evidence).flatMap((step) => step.edited.flat()));
    return edited.has(path);
  };
}

function optionOf({ words }: ShellCommand, program: string, option: string): string | undefined {
  const { name, options } = invocationOf(words);
  return name === program ? options.find((one) => one.name === option)?.value : undefined;
}

function isUnfinished({ startedAt, endedAt }: Action, { timesAreReported }: Evidence): boolean {
  return !timesAreReported && startedAt !== undefined && endedAt === undefined;
}

/** An agent's throwaway script counts as editing by hand. A script that it left in the repo may be a generator. */
function isScratch(path: string, written: Set<string>, { files }: Evidence): boolean {
  return written.has(path) && !files.some((file) => file.path === path);
}
