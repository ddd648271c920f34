import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { alternates, type ArmLayer } from '../files/layers.js';
import { ensureFolder } from '../files/remove.js';
import type { TrialView } from '../files/types.js';
import type { FileStates } from '../files/walk.js';
import { NO_USER_CONFIG } from '../git.js';
import type { Script, ScriptResult, Container } from '../container.js';
import { MetadataRepairer } from './metadata.js';

/**
 * Every script can call two forms of git. `own` uses the harness's git directory, index and objects, so nothing in the
 * trial's `.git` affects it. `theirs` reads the trial's `.git`, and runs no hook, pager, filter or fetch.
 */
const PRELUDE = `
own() {
  GIT_DIR=$OWN_GIT GIT_WORK_TREE=$PWD GIT_INDEX_FILE=$INDEX GIT_OBJECT_DIRECTORY=$CONTROL/objects \\
  GIT_ALTERNATE_OBJECT_DIRECTORIES=$LAYERS git -c core.compression=0 \\
  -c core.quotePath=false -c core.protectNTFS=false "$@"
}
theirs() {
  GIT_ALLOW_PROTOCOL=none GIT_NO_REPLACE_OBJECTS=1 git --git-dir="$THEIR_GIT" \\
  -c core.hooksPath=/dev/null -c core.fsmonitor=false "$@"
}
cd "$FOLDER" || exit
`;

/** The agent's changes are measured from this point. */
export interface StartPoint {
  tree: string;
  /** This is `tree` without the user's uncommitted work. */
  committedTree: string;
  /** The user's uncommitted work is in these files. */
  dirtyPaths?: string[];
  commit: string;
  /** These commits and their ancestors are not the agent's. */
  tips: string[];
  index: string;
  /** No file of `tree` was modified after this time. */
  fixedAt: number;
  /** The workspace was ready for the agent at this time. */
  readyAt: number;
  /** A `setup` had touched these paths by then. */
  touched: FileStates;
}

/** A scope chooses the files and objects that a script's git works on. The default is the main working tree. */
export interface Scope {
  /** This names the index file in the control folder. */
  index?: string;
  /** This is the harness's path to another worktree. */
  folder?: string;
  /** If true, git can also read the objects in the trial's `.git`, which are the only record of its other branches. */
  withTheirObjects?: boolean;
}

/** Runs the harness's git scripts on one workspace. */
export class Inspector {
  readonly metadata = new MetadataRepairer();

  constructor(
    readonly container: Container,
    readonly view: TrialView,
    private readonly gitDir: string,
    private readonly arm: ArmLayer,
  ) {}

  touched(): FileStates {
    ensureFolder(this.view.written);
    return this.metadata.withTrueTimes(this.view.written, this.view.touched());
  }

  /** Returns the path of a file that only the harness and its scripts can see. */
  controlFile(name: string): string {
    return join(this.container.control, name);
  }

  /** Writes a list in the form that git's `-z` options take. Returns its path, or an empty string for an empty list. */
  listFile(name: string, entries: readonly string[]): string {
    if (entries.length === 0) return '';
    writeFileSync(this.controlFile(name), entries.map((entry) => `${entry}\0`).join(''));
    return this.controlFile(name);
  }

  run(script: Script, { index = 'index', folder, withTheirObjects }: Scope = {}): Promise<ScriptResult> {
    const { control } = this.container;
    mkdirSync(join(control, 'objects'), { recursive: true });
    const theirGit = join(this.view.root, '.git');
    const env = {
      OWN_GIT: this.gitDir,
      THEIR_GIT: theirGit,
      CONTROL: control,
      INDEX: this.controlFile(index),
      FOLDER: folder ?? this.view.root,
      LAYERS: alternates(this.gitDir, this.arm.gitDir, ...(withTheirObjects ? [theirGit] : [])),
    };
    return this.container.script(this.view, {
      ...script,
      source: PRELUDE + script.source,
      env: { ...NO_USER_CONFIG, ...env, ...script.env },
      reads: [this.gitDir, this.arm.gitDir],
      writes: folder === undefined ? [] : [folder],
    });
  }

  /** Runs a script and returns its stdout. Throws if the script fails. */
  async output(script: Script, scope?: Scope): Promise<Buffer> {
    const { code, stdout, stderr } = await this.run(script, scope);
    if (code !== 0) throw new Error(`The workspace's changes could not be read: ${stderr}`);
    return stdout;
  }
}
