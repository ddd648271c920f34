import { posix } from 'node:path';
import { programOf, showWords } from './shell/arguments.js';
import { pathsEditedBy, pathsReadBy } from './shell/files.js';
import { parseShell, pathFrom, type ShellCommand } from './shell/parse.js';
import type { Item } from './trial.js';
import type { Evidence } from './types.js';

/** What the agent did, numbered in one order. */
export interface Timeline {
  commands: Item[];
  reads: Item[];
  edits: number[];
}

export function timelineOf({ actions, root, cwd, files }: Evidence): Timeline {
  const timeline: Timeline = { commands: [], reads: [], edits: [] };
  const changed = new Set(files.map(({ path }) => path));
  const start = posix.resolve('/', root, cwd);
  const fromRoot = (path: string): string => (path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path);
  let step = 0;
  // Some agents keep one shell for all their commands and others start afresh, so after a `cd` both are possible.
  let lastFolder = start;

  const addRead = (paths: string[]): void => {
    timeline.reads.push({ text: paths[0]!.normalize(), place: paths[0]!, paths, step });
  };
  const addCommand = (command: ShellCommand, starts: string[]): void => {
    const resolve = (path: string): string[] => [
      ...new Set(starts.map((folder) => fromRoot(pathFrom(pathFrom(folder, command.folder), path)))),
    ];
    timeline.commands.push({ text: showWords(command.words).normalize(), place: 'commands', command, step: ++step });
    for (const path of pathsReadBy(command)) addRead(resolve(path));
    const editsByHand = pathsEditedBy(command)
      .flatMap(resolve)
      .some((path) => changed.has(path));
    if (editsByHand || programOf(command.words) === 'apply_patch') timeline.edits.push(step);
  };

  for (const action of actions ?? []) {
    step++;
    if (action.kind === 'read') addRead([fromRoot(posix.normalize(action.path))]);
    // A note or a commit message written outside the repo calls for no new test run.
    if (action.kind === 'edit' && !fromRoot(action.path).startsWith('/')) timeline.edits.push(step);
    if (action.kind !== 'command') continue;
    const { commands, folder } = parseShell(action.command, root);
    // Who starts with `cd web` every time is not in `web` already.
    const repeatsMove = folder !== '.' && lastFolder.endsWith(`/${folder}`);
    const starts = lastFolder === start || repeatsMove ? [start] : [start, lastFolder];
    for (const command of commands) addCommand(command, starts);
    lastFolder = pathFrom(starts.at(-1)!, folder).replace(/(?<=.)\/$/, '');
    if (lastFolder.length > 4096) lastFolder = start;
  }
  return timeline;
}
