import { lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { isWithin } from '../paths.js';
import { proxyVariables } from '../network/upstream.js';
import type { Binding, Isolation } from './types.js';

export function openUnconfined(): Isolation {
  return {
    endsOwnProcesses: false,
    async enclose({ bindings, network, env }) {
      linkInPlace(bindings);
      const proxies = network.reach === 'nothing' ? {} : proxyVariables(process.env);
      return { prefix: [], env: { ...proxies, ...env }, finish: () => [] };
    },
    close() {},
  };
}

/** Without mounts, a link stands in for each binding that is wanted at another path of the workspace. */
export function linkInPlace(bindings: Binding[]): void {
  const own = bindings.filter((binding) => binding.kind === 'write' && binding.source === binding.target);
  for (const binding of bindings) {
    if (binding.kind === 'overlay' || binding.source === binding.target) continue;
    const { source, target } = binding;
    if (!own.some((folder) => isWithin(target, folder.target))) {
      throw new Error(`Without bubblewrap, ${source} cannot be shown at ${target}, which is outside the workspace.`);
    }
    if (lstatSync(target, { throwIfNoEntry: false })) continue;
    mkdirSync(dirname(target), { recursive: true });
    symlinkSync(source, target);
  }
}
