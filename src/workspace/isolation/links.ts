import { lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { isWithin } from '../paths.js';
import type { Binding, Wrapper } from './types.js';

/** A sandbox without mounts cannot show a folder at another path, so it gets a symbolic link there instead. */
export function withLinks(bindings: Binding[], wrapper: Wrapper): Wrapper {
  const plain = bindings.filter((binding) => binding.kind !== 'overlay');
  const own = plain.filter(({ kind, source, target }) => kind === 'write' && source === target);
  const linked = plain.filter(({ source, target }) => source !== target);
  for (const { source, target } of linked) {
    if (!own.some((folder) => isWithin(target, folder.target))) {
      throw new Error(`Without bubblewrap, ${source} cannot be shown at ${target}, which is outside the workspace.`);
    }
    if (lstatSync(target, { throwIfNoEntry: false })) continue;
    mkdirSync(dirname(target), { recursive: true });
    symlinkSync(source, target);
  }
  return wrapper;
}
