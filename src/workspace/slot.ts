import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { emptyFolder, reclaimFolder, removeLargeTree } from './files/remove.js';
import type { View } from './files/types.js';
import { type Job, supervise } from './isolation/supervise.js';
import type { Binding, Confinement, Isolation } from './isolation/types.js';
import { isWithin } from './paths.js';
import type { Exit, Launch, SharedFolder } from './types.js';

const SCRIPT_TIMEOUT_MS = 300_000;

export interface Machine {
  isolation: Isolation;
  /** Whether the sandbox can show a folder at another path. */
  mounted: boolean;
  /** Where it then shows the copy. */
  repo: string;
  checkout: string;
  /** Without mounts, the folder that holds each slot's TMPDIR. */
  shortScratch?: string;
  env: Record<string, string>;
  /** The PATH of the harness's own scripts. No folder of the repo is on it. */
  scriptPath: string;
}

export async function closeMachine({ isolation, shortScratch }: Machine): Promise<void> {
  await Promise.all([isolation.close(), shortScratch && removeLargeTree(shortScratch)]);
}

export interface Script {
  source: string;
  args?: string[];
  stdin?: string;
  env?: Record<string, string>;
  /** Folders of the harness that it reads. It may always write to `control`. */
  reads?: string[];
  /** Further folders that it may change. */
  writes?: string[];
}

export interface ScriptResult {
  code: number | null;
  stdout: Buffer;
  stderr: string;
}

/** The private folders of one running workspace, and the running of processes in them. Used again, trial after trial. */
export class Slot {
  readonly home: SharedFolder;
  readonly exchange: SharedFolder;
  readonly temp: SharedFolder;
  /** Only the harness's own scripts see it. */
  readonly control: string;
  /** With mounts, it keeps what a process writes next to the repo, as `git worktree add ../fix` does. */
  readonly #beside?: SharedFolder;
  readonly #running = new Map<AbortController, Promise<unknown>>();

  constructor(
    readonly folder: string,
    private readonly machine: Machine,
  ) {
    const shared = (name: string, inside: string): SharedFolder => {
      const outside = join(folder, name);
      return { outside, inside: machine.mounted ? inside : outside };
    };
    this.home = shared('home', '/home/sandbox');
    this.exchange = shared('exchange', '/run/exchange');
    const short = machine.shortScratch && join(machine.shortScratch, basename(folder).replace('slot-', ''));
    this.temp = short ? { outside: short, inside: short } : shared('tmp', '/tmp');
    this.control = join(folder, 'control');
    const parent = dirname(machine.repo);
    if (machine.mounted && !isWithin(parent, this.temp.inside)) this.#beside = shared('beside', parent);
  }

  /** The harness's path to what processes see at this path outside the repo, if what they write there is kept. */
  outsideOf(path: string): string | undefined {
    if (!this.machine.mounted) return path;
    const folder = [this.home, this.exchange, this.temp, this.#beside].find((own) => own && isWithin(path, own.inside));
    return folder && join(folder.outside, relative(folder.inside, path));
  }

  async clear(): Promise<void> {
    reclaimFolder(this.folder);
    const shared = [this.home, this.exchange, this.temp, this.#beside].flatMap((folder) => folder?.outside ?? []);
    await Promise.all([...shared, this.control].map(emptyFolder));
  }

  run(view: View, launch: Launch): Promise<Exit> {
    const own = [this.home, this.exchange, this.temp].map(({ inside, outside }): Binding => {
      // An earlier process may have locked the folder, or put a link in its place.
      reclaimFolder(outside);
      return { kind: 'write', source: outside, target: inside };
    });
    const mounts = (launch.mounts ?? [])
      .map(({ source, target = source }) => ({ kind: 'read', source, target }) as const)
      // The checkout itself must not cover its copy.
      .filter(({ target }) => target !== view.root);
    const cwd = join(view.root, launch.cwd ?? '.');
    if (!isWithin(cwd, view.root)) throw new Error(`${launch.cwd} is not a folder of the repo.`);
    const { checkout, env: allowed } = this.machine;
    // An activated virtual environment, or `npm run`, puts a folder of the checkout on PATH.
    const PATH = (allowed.PATH ?? '/usr/bin:/bin')
      .split(':')
      .map((folder) => (isWithin(folder, checkout) ? join(view.root, relative(checkout, folder)) : folder))
      .join(':');
    // zsh ignores TMPDIR, and would write its here-documents to /tmp.
    const temp = { TMPDIR: this.temp.inside, TMPPREFIX: join(this.temp.inside, 'zsh') };
    const env = { ...allowed, ...view.env, PATH, HOME: this.home.inside, ...temp, ...launch.env };
    const bindings = [...own, ...view.bindings, ...mounts];
    const confinement = { bindings, beside: this.#beside?.outside, network: launch.network, env };
    return this.#supervise(view, confinement, { ...launch, cwd });
  }

  /** Runs a shell script of the harness on the view: inside the sandbox, so that no link there can lead it out. */
  async script(view: View, { source, args = [], stdin, env, reads = [], writes = [] }: Script): Promise<ScriptResult> {
    const [stdoutFile, stderrFile] = [join(this.control, 'stdout'), join(this.control, 'stderr')];
    const bindings: Binding[] = [
      ...view.bindings,
      ...[this.control, ...writes].map((folder): Binding => ({ kind: 'write', source: folder, target: folder })),
      ...reads.map((folder): Binding => ({ kind: 'read', source: folder, target: folder })),
    ];
    const { code, endedBy } = await this.#supervise(
      view,
      { bindings, network: { reach: 'nothing' }, env: { PATH: this.machine.scriptPath, ...env } },
      {
        argv: ['/bin/sh', '-c', source, 'sh', ...args],
        ...{ cwd: view.root, stdin, stdoutFile, stderrFile, timeoutMs: SCRIPT_TIMEOUT_MS },
      },
    );
    if (endedBy === 'output-limit') throw new Error('The workspace holds too much to be read: the limit is 64 MiB.');
    if (endedBy !== null) throw new Error(`Reading the workspace was cut short: ${endedBy}.`);
    return { code, stdout: readFileSync(stdoutFile), stderr: readFileSync(stderrFile, 'utf8').trim() };
  }

  /** Ends whatever still runs. */
  async stop(): Promise<void> {
    for (const controller of this.#running.keys()) controller.abort();
    await Promise.allSettled(this.#running.values());
  }

  async #supervise(
    view: View,
    confinement: Omit<Confinement, 'sandboxId'>,
    job: Omit<Job, 'folder' | 'mark' | 'signal'> & Pick<Launch, 'signal'>,
  ): Promise<Exit> {
    const { isolation } = this.machine;
    const controller = new AbortController();
    const signal = AbortSignal.any([controller.signal, ...(job.signal ? [job.signal] : [])]);
    const finished = (async (): Promise<Exit> => {
      for (const folder of [this.control, view.written]) reclaimFolder(folder);
      const mark = `${basename(dirname(this.folder))}/${basename(this.folder)}/`;
      const enclosure = await isolation.enclose({ ...confinement, sandboxId: this.folder });
      let denied: string[] = [];
      const whole = { ...job, signal, folder: this.folder, mark };
      const exit = await supervise(whole, enclosure).finally(() => {
        denied = enclosure.finish();
      });
      return { ...exit, denied };
    })();
    this.#running.set(controller, finished);
    try {
      return await finished;
    } finally {
      this.#running.delete(controller);
    }
  }
}
