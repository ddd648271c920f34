import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { emptyFolder, ensureFolder, removeLargeTree } from './files/remove.js';
import type { View } from './files/types.js';
import { type ProcessRequest, supervise } from './isolation/supervise.js';
import type { Binding, SandboxPolicy, Isolation } from './isolation/types.js';
import { isWithin } from './paths.js';
import type { Exit, Launch, SharedFolder } from './types.js';

const SCRIPT_TIMEOUT_MS = 300_000;

export interface Host {
  isolation: Isolation;
  /** If true, the sandbox can show a folder at another path. */
  mounted: boolean;
  /** A sandbox that mounts shows the copy of the repo at this path. */
  repo: string;
  checkout: string;
  /** If the usual path would be too long, each container's TMPDIR lies in this folder. */
  shortScratch?: string;
  env: Record<string, string>;
  /** The harness's own scripts get this PATH, which holds no folder of the repo. */
  scriptPath: string;
}

export async function closeHost({ isolation, shortScratch }: Host): Promise<void> {
  await Promise.all([isolation.close(), shortScratch && removeLargeTree(shortScratch)]);
}

export interface Script {
  source: string;
  args?: string[];
  stdin?: string;
  env?: Record<string, string>;
  /** The script may read these folders of the harness. */
  reads?: string[];
  /** The script may write to these folders, as well as to the repo and the control folder. */
  writes?: string[];
}

export interface ScriptResult {
  code: number | null;
  stdout: Buffer;
  stderr: string;
}

/** A container holds the private folders of one open workspace, and runs its processes. Later trials use it again. */
export class Container {
  readonly home: SharedFolder;
  readonly exchange: SharedFolder;
  readonly temp: SharedFolder;
  /** Only the harness's own scripts can see this folder. */
  readonly control: string;
  /** This is mounted as the repo's parent folder, to keep what `git worktree add ../fix` writes there. */
  readonly #beside?: SharedFolder;
  readonly #running = new Map<AbortController, Promise<unknown>>();

  constructor(
    readonly folder: string,
    private readonly host: Host,
  ) {
    const shared = (name: string, inside: string): SharedFolder => {
      const outside = join(folder, name);
      return { outside, inside: host.mounted ? inside : outside };
    };
    this.home = shared('home', '/home/sandbox');
    this.exchange = shared('exchange', '/run/exchange');
    const short = host.shortScratch && join(host.shortScratch, basename(folder));
    this.temp = short ? { outside: short, inside: short } : shared('tmp', '/tmp');
    this.control = join(folder, 'control');
    const parent = dirname(host.repo);
    if (host.mounted && !isWithin(parent, this.temp.inside)) this.#beside = shared('beside', parent);
  }

  /** Translates a path outside the repo from the sandbox's view to the harness's. It is undefined if not kept. */
  outsideOf(path: string): string | undefined {
    if (!this.host.mounted) return path;
    const folder = [this.home, this.exchange, this.temp, this.#beside].find((own) => own && isWithin(path, own.inside));
    return folder && join(folder.outside, relative(folder.inside, path));
  }

  async clear(): Promise<void> {
    ensureFolder(this.folder);
    const shared = [this.home, this.exchange, this.temp, this.#beside].flatMap((folder) => folder?.outside ?? []);
    await Promise.all([...shared, this.control].map(emptyFolder));
  }

  run(view: View, launch: Launch): Promise<Exit> {
    const own = [this.home, this.exchange, this.temp].map(({ inside, outside }): Binding => {
      // An earlier process may have locked the folder, or put a link in its place.
      ensureFolder(outside);
      return { kind: 'write', source: outside, target: inside };
    });
    const mounts = (launch.mounts ?? [])
      .map(({ source, target = source }) => ({ kind: 'read', source, target }) as const)
      // The checkout itself must not cover its copy.
      .filter(({ target }) => target !== view.root);
    const cwd = join(view.root, launch.cwd ?? '.');
    if (!isWithin(cwd, view.root)) throw new Error(`${launch.cwd} is not a folder of the repo.`);
    const { checkout, env: allowed } = this.host;
    // An activated virtual environment, or `npm run`, puts a folder of the checkout on PATH.
    const PATH = (allowed.PATH ?? '/usr/bin:/bin')
      .split(':')
      .map((folder) => (isWithin(folder, checkout) ? join(view.root, relative(checkout, folder)) : folder))
      .join(':');
    // zsh ignores TMPDIR, and would write its here-documents to /tmp.
    const temp = { TMPDIR: this.temp.inside, TMPPREFIX: join(this.temp.inside, 'zsh') };
    const env = { ...allowed, ...view.env, PATH, HOME: this.home.inside, ...temp, ...launch.env };
    const bindings = [...own, ...view.bindings, ...mounts];
    const policy = { bindings, beside: this.#beside?.outside, network: launch.network, env };
    return this.#supervise(view, policy, { ...launch, cwd });
  }

  /** Runs a shell script of the harness inside the sandbox, so that no link of the agent's can lead it outside. */
  async script(view: View, { source, args = [], stdin, env, reads = [], writes = [] }: Script): Promise<ScriptResult> {
    const [stdoutFile, stderrFile] = [join(this.control, 'stdout'), join(this.control, 'stderr')];
    const bindings: Binding[] = [
      ...view.bindings,
      ...[this.control, ...writes].map((folder): Binding => ({ kind: 'write', source: folder, target: folder })),
      ...reads.map((folder): Binding => ({ kind: 'read', source: folder, target: folder })),
    ];
    const { code, endedBy } = await this.#supervise(
      view,
      { bindings, network: { reach: 'nothing' }, env: { PATH: this.host.scriptPath, ...env } },
      {
        argv: ['/bin/sh', '-c', source, 'sh', ...args],
        cwd: view.root,
        stdin,
        stdoutFile,
        stderrFile,
        timeoutMs: SCRIPT_TIMEOUT_MS,
      },
    );
    if (endedBy === 'output-limit') throw new Error('The workspace holds too much to be read: the limit is 64 MiB.');
    if (endedBy !== null) throw new Error(`Reading the workspace was cut short: ${endedBy}.`);
    return { code, stdout: readFileSync(stdoutFile), stderr: readFileSync(stderrFile, 'utf8').trim() };
  }

  async stop(): Promise<void> {
    for (const controller of this.#running.keys()) controller.abort();
    await Promise.allSettled(this.#running.values());
  }

  async #supervise(
    view: View,
    policy: Omit<SandboxPolicy, 'containerId'>,
    request: Omit<ProcessRequest, 'folder' | 'mark' | 'signal'> & Pick<Launch, 'signal'>,
  ): Promise<Exit> {
    const { isolation } = this.host;
    const controller = new AbortController();
    const signal = AbortSignal.any([controller.signal, ...(request.signal ? [request.signal] : [])]);
    const finished = (async (): Promise<Exit> => {
      for (const folder of [this.control, view.written]) ensureFolder(folder);
      const mark = `${basename(dirname(this.folder))}/${basename(this.folder)}/`;
      const wrapper = await isolation.wrap({ ...policy, containerId: this.folder });
      let denied: string[] = [];
      const whole = { ...request, signal, folder: this.folder, mark };
      const exit = await supervise(whole, wrapper).finally(() => {
        denied = wrapper.finish();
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
