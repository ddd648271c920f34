import { existsSync, lstatSync, readlinkSync, statSync, unlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { messageOf } from '../../errors.js';
import { outputOf } from '../../program.js';
import { ensureFolder } from '../files/remove.js';
import { PrivateNetworks } from '../network/private-networks.js';
import { foldersAbove, isWithin, realPathOf } from '../paths.js';
import { findProgram } from './toolchains.js';
import type { Binding, Isolation, IsolationRequest } from './types.js';

const SYSTEM = ['/usr', '/etc', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store', '/sys/devices/system/cpu'];

/** Machine-wide instructions and settings of agents, and what root could read although it has no capabilities. */
const SYSTEM_CONCEALED = ['/etc/claude-code', '/etc/codex', '/etc/gemini-cli', '/etc/opencode'];
const ROOT_CONCEALED = ['/etc/shadow', '/etc/ssh', '/etc/ssl/private'];

/**
 * With `--as-pid-1`, bubblewrap exits only after the kernel has ended every process inside. With `--new-session`, a
 * `kill 0` in there does not reach bubblewrap.
 */
const CONFINE = [
  ...['--unshare-user', '--unshare-pid', '--unshare-ipc', '--cap-drop', 'ALL'],
  ...['--die-with-parent', '--as-pid-1', '--new-session'],
  ...['--proc', '/proc', '--dev', '/dev', '--dir', '/run', '--dir', '/tmp', '--dir', '/var/tmp'],
];

type Mount = Binding | { kind: 'conceal'; target: string; isFolder: boolean };

/** The root starts empty: a process sees only what is bound into it. */
export function openBubblewrap({ toolchains, concealed, services, scratch, repo }: IsolationRequest): Isolation {
  const bwrap = findProgram('bwrap') ?? 'bwrap';
  const { links, bindings: system } = systemFolders();
  const hidden = [...concealed, ...SYSTEM_CONCEALED, ...(process.getuid?.() === 0 ? ROOT_CONCEALED : [])]
    .filter((path) => existsSync(path))
    .map((path) => ({ path, isFolder: statSync(path).isDirectory() }));
  const withMasks = (bindings: Binding[]): Mount[] =>
    bindings.flatMap((binding): Mount[] => {
      if (binding.kind !== 'read') return [binding];
      const source = realPathOf(binding.source) ?? binding.source;
      const masks = hidden
        .filter(({ path }) => isWithin(path, source))
        .filter(({ path }, _, all) => !all.some((other) => other.path !== path && isWithin(path, other.path)))
        .map(({ path, isFolder }): Mount => ({
          kind: 'conceal',
          target: join(binding.target, relative(source, path)),
          isFolder,
        }));
      return [binding, ...masks];
    });
  const isSystem = (path: string): boolean => SYSTEM.some((folder) => isWithin(path, folder));
  const tools = toolchains.filter((path) => !isSystem(path)).map(readOnly);
  const common = withMasks([...system, ...tools]);
  const isShown = (binding: Binding): boolean =>
    binding.kind === 'read' &&
    binding.source === binding.target &&
    (isSystem(binding.source) || tools.some(({ target }) => isWithin(binding.source, target)));
  // A mask inside the copy would leave its mount point there. The copy covers those paths anyway.
  const isCovered = (mount: Mount): boolean =>
    mount.kind === 'conceal' && mount.target !== repo && isWithin(mount.target, repo);
  const networks = new PrivateNetworks(bwrap, services, scratch);

  return {
    async wrap(policy) {
      const own = withMasks(policy.bindings.filter((binding) => !isShown(binding)));
      if (policy.beside) own.push(...parentBinding(policy.beside, repo, [...common, ...own]));
      const network = await networks.join(policy);
      const mounts = [...common, ...own, ...network.bindings].filter((mount) => !isCovered(mount));
      const prefix = [...network.prefix, ...CONFINE, ...links, ...bindingArguments(mounts), '--'];
      return { ...network, prefix, hasPidNamespace: true };
    },
    close: async () => networks.close(),
  };
}

/** Runs a script in a sandbox with these further arguments, and tells why that failed, if it did. */
export function probe(args: string[], script: string): Promise<string | undefined> {
  const { links, bindings } = systemFolders();
  const sandbox = [...CONFINE, ...links, ...bindingArguments(bindings), ...args];
  const env = { PATH: `${process.env.PATH}:/usr/bin:/bin` };
  return outputOf('bwrap', [...sandbox, '--', '/bin/sh', '-c', script], { env }).then(() => undefined, messageOf);
}

/** Outer paths first, so that nothing is covered by a folder above it. Of two at one path, the later wins. */
export function bindingArguments(mounts: Mount[]): string[] {
  return mounts
    .toSorted((one, other) => one.target.split('/').length - other.target.split('/').length)
    .flatMap((mount) => {
      switch (mount.kind) {
        case 'read':
          return ['--ro-bind', mount.source, mount.target];
        case 'write':
          return ['--bind', mount.source, mount.target];
        case 'overlay': {
          const lowers = mount.lowers.flatMap((lower) => ['--overlay-src', lower]);
          return [...lowers, '--overlay', mount.upper, mount.work, mount.target];
        }
        case 'conceal':
          return mount.isFolder ? ['--tmpfs', mount.target] : ['--dev-bind', '/dev/null', mount.target];
      }
    });
}

/** The rest of the sandbox's root is gone when its process ends, and with it any worktree that the agent put there. */
function parentBinding(source: string, repo: string, others: Mount[]): Binding[] {
  const target = dirname(repo);
  const taken = [...SYSTEM, '/run', '/dev', '/proc', ...others.map((mount) => mount.target)];
  if (target === '/' || taken.some((folder) => isWithin(target, folder))) return [];
  // Bubblewrap would follow a link that an earlier process left on the way to a mount point.
  for (const mount of others.filter((other) => isWithin(other.target, target))) {
    const path = relative(target, mount.target);
    for (const folder of foldersAbove(`./${path}`)) ensureFolder(join(source, folder));
    if (lstatSync(join(source, path), { throwIfNoEntry: false })?.isSymbolicLink()) unlinkSync(join(source, path));
  }
  return [{ kind: 'write', source, target }];
}

function systemFolders(): { links: string[]; bindings: Binding[] } {
  const present = SYSTEM.filter((path) => existsSync(path));
  const links = present.filter((path) => lstatSync(path).isSymbolicLink());
  const resolver = realPathOf('/etc/resolv.conf');
  const elsewhere = resolver === undefined || isWithin(resolver, '/etc') ? [] : [resolver];
  return {
    links: links.flatMap((path) => ['--symlink', readlinkSync(path), path]),
    bindings: [...present.filter((path) => !links.includes(path)), ...elsewhere].map(readOnly),
  };
}

function readOnly(path: string): Binding {
  return { kind: 'read', source: path, target: path };
}
