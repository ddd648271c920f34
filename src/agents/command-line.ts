import { readFileSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { UserError } from '../errors.js';
import { isInstructionPath } from '../instructions/names.js';
import { CONFIG_FILE } from '../suite/folder.js';
import { sha256 } from '../text/hash.js';
import { isWithin } from '../workspace/paths.js';
import type { Mount, Workspace } from '../workspace/types.js';
import { findInstalled, installOf, mountProgram } from './install.js';

const LARGEST_HASHED_FILE = 8 * 1024 * 1024;

/** This holds the words of a `command` agent, and makes the files that they name available in a workspace. */
export interface CommandLine {
  /** The fingerprint changes when one of the named files does. */
  fingerprint: string[];
  placeIn(workspace: Workspace, cwd?: string): Promise<{ argv: string[]; mounts: Mount[] }>;
}

interface NamedFile {
  /** For a word such as `--config=a.json` this is `--config=`, and otherwise it is empty. */
  flag: string;
  path: string;
  content: Buffer | undefined;
  executable: boolean;
}

export function readCommandLine(key: string, words: string[], root: string, searchPath?: string): CommandLine {
  const [program = ''] = words;
  const onPath = program.includes('/') ? undefined : findInstalled(program, searchPath);
  const files = words.map((word, index) => (index === 0 && onPath ? undefined : namedFile(word, root)));
  if (!onPath && !files[0]?.executable) {
    throw new UserError(
      `The command of agent "${key}" starts with "${program}", which is ${files[0] ? 'not executable' : 'not installed'}.`,
      'Name a program on PATH or an executable file, with each argument apart: command: [sh, agent.sh]',
      { file: CONFIG_FILE },
    );
  }
  return {
    fingerprint: files.map((file) => (file?.content ? sha256(file.content) : '')),
    async placeIn(workspace, cwd) {
      const placed = await Promise.all(
        words.map(async (word, index) => {
          // The program is started by name, as a shell would, because some programs act on the name they are called by.
          if (index === 0 && onPath) return { path: word, mounts: mountProgram(onPath, root, workspace).mounts };
          const file = files[index];
          if (!file) return { path: word, mounts: [] };
          const { path, mounts } = await placeFile(file, root, workspace);
          const worksAsTyped = index > 0 && resolve(workspace.root, cwd ?? '.', word.slice(file.flag.length)) === path;
          return { path: worksAsTyped ? word : file.flag + path, mounts };
        }),
      );
      return { argv: placed.map(({ path }) => path), mounts: placed.flatMap(({ mounts }) => mounts) };
    },
  };
}

function namedFile(word: string, root: string): NamedFile | undefined {
  const flag = /^--[\w-]+=/.exec(word)?.[0] ?? '';
  const path = resolve(root, word.slice(flag.length));
  // Bringing an instruction file along would put it in the hidden arm.
  if (!isAbsolute(word) && isInstructionPath(relative(root, path))) return undefined;
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return undefined;
    const content = stats.size <= LARGEST_HASHED_FILE ? readFileSync(path) : undefined;
    return { flag, path, content, executable: (stats.mode & 0o111) !== 0 };
  } catch {
    return undefined;
  }
}

/** Prefers the workspace's own copy of the file, so that a script still finds the files next to it. */
async function placeFile(
  { path, content }: NamedFile,
  root: string,
  workspace: Workspace,
): Promise<{ path: string; mounts: Mount[] }> {
  if (isWithin(path, root)) {
    const inRepo = relative(root, path);
    const isThere = isInstructionPath(inRepo) || (content && (await workspace.read(inRepo))?.equals(content));
    if (isThere) return { path: join(workspace.root, inRepo), mounts: [] };
    if (workspace.root !== root) return { path, mounts: [{ source: path }] };
    // The sandbox shows the copy at the checkout's path, so the original has to be mounted somewhere else.
    const target = join('/run/agent', inRepo);
    return { path: target, mounts: [{ source: path, target }] };
  }
  const install = installOf(path, root);
  return { path, mounts: [{ source: install.endsWith('/node_modules') ? install : path }] };
}
