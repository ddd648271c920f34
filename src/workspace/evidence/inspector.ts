import { copyFileSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { alternates, type ArmLayer } from '../files/layers.js';
import { reclaimFolder } from '../files/remove.js';
import type { TrialView } from '../files/types.js';
import type { Survey } from '../files/walk.js';
import { NO_USER_CONFIG } from '../git.js';
import type { Script, ScriptResult, Slot } from '../slot.js';
import { mend, unstorable } from './mend.js';

/**
 * `own` is git with the harness's git directory, index and objects, so that nothing in the trial's `.git` counts.
 * `theirs` is git on the trial's, only for plumbing that reads: it runs no hook, pager, filter or fetch.
 * `stage` brings our index up to the tree. A made-up entry in each nested repo (on stdin) has git look inside it.
 */
const PRELUDE = `
own() {
  GIT_DIR=$OWN_GIT GIT_WORK_TREE=$PWD GIT_INDEX_FILE=$CONTROL/index GIT_OBJECT_DIRECTORY=$CONTROL/objects \\
  GIT_ALTERNATE_OBJECT_DIRECTORIES=$LAYERS git -c core.checkStat=minimal -c core.trustctime=false -c core.compression=0 \\
  -c core.quotePath=false -c core.protectNTFS=false "$@"
}
theirs() { GIT_ALLOW_PROTOCOL=none GIT_NO_REPLACE_OBJECTS=1 git --git-dir=.git "$@"; }
stage() {
  if [ -n "$UNSTORABLE" ]; then xargs -0 rm -rf -- <"$CONTROL/unstorable" || return; fi
  if [ -n "$NESTED" ]; then own update-index -z --add --replace --index-info || return; fi
  own add --all
}
`;

const EMPTY_BLOB = 'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391';
const DAY_SECONDS = 86_400;

/** What a trial is compared with. */
export interface Start {
  tree: string;
  commit: string;
  /** Commits that are not the agent's, with their ancestors. */
  tips: string[];
  /** A git index of `tree`. */
  index: string;
  /** When the last of its files was written. */
  fixedAt: number;
}

/** Runs the harness's git scripts on one workspace. */
export class Inspector {
  constructor(
    readonly slot: Slot,
    readonly view: TrialView,
    private readonly gitDir: string,
    private readonly arm: ArmLayer,
  ) {}

  touched(): Survey {
    reclaimFolder(this.view.written);
    return this.view.touched();
  }

  /** For a script that calls `stage`. */
  async compare(start: Start, touched: Survey, script: Script): Promise<ScriptResult> {
    mend(this.view.written, touched, start.fixedAt);
    const index = join(this.slot.control, 'index');
    reclaimFolder(this.slot.control);
    copyFileSync(start.index, index);
    // An index from the future makes git trust every time in it, and not read all files again. `mend` made that safe.
    const tomorrow = Date.now() / 1000 + DAY_SECONDS;
    utimesSync(index, tomorrow, tomorrow);
    const nested = [...touched.keys()].filter((path) => path.endsWith('/.git') && !path.startsWith('.git/'));
    const stdin = nested.map((path) => `100644 ${EMPTY_BLOB}\t${path}-placeholder\0`).join('');
    const removals = unstorable(touched).join('\0');
    if (removals) writeFileSync(join(this.slot.control, 'unstorable'), removals);
    return this.run({
      ...script,
      stdin,
      env: { ...script.env, NESTED: stdin && 'yes', UNSTORABLE: removals && 'yes' },
    });
  }

  run(script: Script): Promise<ScriptResult> {
    const { control } = this.slot;
    mkdirSync(join(control, 'objects'), { recursive: true });
    const env = { OWN_GIT: this.gitDir, CONTROL: control, LAYERS: alternates(this.gitDir, this.arm.gitDir) };
    return this.slot.script(this.view, {
      ...script,
      source: PRELUDE + script.source,
      env: { ...NO_USER_CONFIG, ...env, ...script.env },
      reads: [this.gitDir, this.arm.gitDir],
    });
  }
}

export function outputOf({ code, stdout, stderr }: ScriptResult): Buffer {
  if (code !== 0) throw new Error(`The workspace's changes could not be read: ${stderr}`);
  return stdout;
}
