import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { alternates, type ArmLayer } from '../files/layers.js';
import { reclaimFolder } from '../files/remove.js';
import type { TrialView } from '../files/types.js';
import type { Survey } from '../files/walk.js';
import { NO_USER_CONFIG } from '../git.js';
import type { Script, ScriptResult, Slot } from '../slot.js';
import { Mender } from './mend.js';

/**
 * `own` is git with the harness's git directory, index and objects, so that nothing in the trial's `.git` counts.
 * `theirs` is git on the trial's, only for plumbing: it runs no hook, pager, filter or fetch.
 */
const PRELUDE = `
own() {
  GIT_DIR=$OWN_GIT GIT_WORK_TREE=$PWD GIT_INDEX_FILE=$INDEX GIT_OBJECT_DIRECTORY=$CONTROL/objects \\
  GIT_ALTERNATE_OBJECT_DIRECTORIES=$LAYERS git -c core.checkStat=minimal -c core.trustctime=false -c core.compression=0 \\
  -c core.quotePath=false -c core.protectNTFS=false "$@"
}
theirs() {
  GIT_ALLOW_PROTOCOL=none GIT_NO_REPLACE_OBJECTS=1 git --git-dir="$THEIR_GIT" \\
  -c core.hooksPath=/dev/null -c core.fsmonitor=false "$@"
}
cd "$FOLDER" || exit
`;

/** What a trial is compared with. */
export interface Start {
  tree: string;
  commit: string;
  /** Commits that are not the agent's, with their ancestors. */
  tips: string[];
  /** A git index of `tree`. */
  index: string;
  /** No file of `tree` has a later time of modification. */
  fixedAt: number;
  /** When the workspace was ready for the agent. */
  readyAt: number;
  /** What a `setup` had touched by then. */
  touched: Survey;
}

/** Which files and objects a script's git works on. By default they are the main working tree's. */
export interface Scope {
  /** The name of our index, in the control folder. */
  index?: string;
  /** The harness's path to another worktree. */
  folder?: string;
  /** Whether the objects in the trial's `.git` can be read too. They are the only record of its other branches. */
  withTheirObjects?: boolean;
}

/** Runs the harness's git scripts on one workspace. */
export class Inspector {
  readonly mender = new Mender();

  constructor(
    readonly slot: Slot,
    readonly view: TrialView,
    private readonly gitDir: string,
    private readonly arm: ArmLayer,
  ) {}

  touched(): Survey {
    reclaimFolder(this.view.written);
    return this.mender.withTrueTimes(this.view.written, this.view.touched());
  }

  /** The path of a file that only the harness and its scripts see. */
  controlFile(name: string): string {
    return join(this.slot.control, name);
  }

  /** Leaves a list for a script, as git's `-z` options take it. Gives its path, or nothing for an empty list. */
  listFile(name: string, entries: readonly string[]): string {
    if (entries.length === 0) return '';
    writeFileSync(this.controlFile(name), entries.map((entry) => `${entry}\0`).join(''));
    return this.controlFile(name);
  }

  run(script: Script, { index = 'index', folder, withTheirObjects }: Scope = {}): Promise<ScriptResult> {
    const { control } = this.slot;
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
    return this.slot.script(this.view, {
      ...script,
      source: PRELUDE + script.source,
      env: { ...NO_USER_CONFIG, ...env, ...script.env },
      reads: [this.gitDir, this.arm.gitDir],
      writes: folder === undefined ? [] : [folder],
    });
  }

  /** What a script that must succeed prints. */
  async output(script: Script, scope?: Scope): Promise<Buffer> {
    const { code, stdout, stderr } = await this.run(script, scope);
    if (code !== 0) throw new Error(`The workspace's changes could not be read: ${stderr}`);
    return stdout;
  }
}
