import { posix } from 'node:path';
import type { Condition } from '../suite/types.js';
import { showWords } from './shell/arguments.js';
import { pathsEditedBy, pathsReadBy } from './shell/files.js';
import { parseShell, pathFrom, type ShellCommand } from './shell/parse.js';
import type { Item } from './trial.js';
import type { Evidence } from './types.js';

/** What the agent did, numbered in one order. */
export interface Timeline {
  commands: Item[];
  reads: Item[];
  /** By an edit tool, or written by hand in the shell. */
  edits: Item[];
  /** The steps at which an edit changed the repo. */
  changes: number[];
}

export function timelineOf({ actions, root, cwd, files }: Evidence): Timeline {
  const timeline: Timeline = { commands: [], reads: [], edits: [], changes: [] };
  const changed = new Set(files.map(({ path }) => path));
  const start = posix.resolve('/', root, cwd);
  const fromRoot = (path: string): string => (path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path);
  let step = 0;
  let isAttempt = false;
  // Some agents keep one shell for all their commands and others start afresh, so after a `cd` both are possible.
  let lastFolder = start;

  const itemAt = (paths: string[]): Item => ({ text: paths[0]!.normalize(), place: paths[0]!, paths, step, isAttempt });
  const addCommand = (command: ShellCommand, starts: string[]): void => {
    const locate = (path: string): Item =>
      itemAt([...new Set(starts.map((folder) => fromRoot(pathFrom(pathFrom(folder, command.folder), path))))]);
    timeline.commands.push({
      text: showWords(command.words).normalize(),
      place: 'commands',
      command,
      step: ++step,
      isAttempt,
    });
    for (const path of pathsReadBy(command)) timeline.reads.push(locate(path));
    const edits = pathsEditedBy(command).map(locate);
    for (const edit of edits) timeline.edits.push(edit);
    if (edits.some(({ paths }) => paths!.some((path) => changed.has(path)))) timeline.changes.push(step);
  };

  for (const action of actions ?? []) {
    step++;
    isAttempt = action.status !== undefined;
    if (action.kind === 'read' || action.kind === 'edit') {
      const path = fromRoot(posix.normalize(action.path));
      timeline[`${action.kind}s`].push(itemAt([path]));
      // A note or a commit message written outside the repo calls for no new test run.
      if (action.kind === 'edit' && !isAttempt && !path.startsWith('/')) timeline.changes.push(step);
    }
    if (action.kind !== 'command') continue;
    const { commands, folder } = parseShell(action.command, root);
    // Who starts with `cd web` every time is not in `web` already.
    const repeatsMove = folder !== '.' && lastFolder.endsWith(`/${folder}`);
    const starts = lastFolder === start || repeatsMove ? [start] : [start, lastFolder];
    for (const command of commands) addCommand(command, starts);
    lastFolder = pathFrom(starts.at(-1)!, folder);
    if (lastFolder.length > 4096) lastFolder = start;
  }
  return timeline;
}

export function isOnTimeline(condition: Condition): boolean {
  return ['commands', 'reads', 'edits'].includes(condition.in);
}
