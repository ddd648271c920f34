import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Binding } from '../isolation/types.js';
import { cacheVariables } from './caches.js';
import { copyFile, copyTree } from './copy.js';
import { type Layer, Mirror } from './mirror.js';
import { relocate } from './relocate.js';
import type { Store, StoreRequest, View } from './types.js';
import { survey, walk } from './walk.js';

/** Each running trial has a copy of its own, which is put right for the next. */
export async function openCopyStore(request: StoreRequest): Promise<Store> {
  const { layers, shares, root, mounted, origins } = request;
  const stage = join(layers.stage, 'repo');
  const caches = request.caches.filter(({ kind }) => kind.essential);
  const settings = caches.flatMap((cache) => cache.settings ?? []);
  const cached = caches.flatMap((cache) => cache.shares);
  for (const { source, path } of [...shares, ...cached]) await copyTree(source, join(layers.stage, path));
  for (const { source, path } of settings) {
    mkdirSync(dirname(join(layers.stage, path)), { recursive: true });
    copyFile(source, join(layers.stage, path));
  }
  for (const folder of mounted ? [] : shares.map(({ path }) => join(layers.stage, path))) {
    for (const { path, entry } of walk(folder)) {
      for (const origin of origins) relocate(join(folder, path), entry.isSymbolicLink(), origin, stage);
    }
  }

  const viewOf = (folder: string): View => {
    const written = join(folder, 'repo');
    if (!mounted) {
      const bindings: Binding[] = [{ kind: 'write', source: folder, target: folder }];
      return { root: written, written, env: cacheVariables(caches, folder), bindings };
    }
    const bindings = [{ path: 'repo', target: root }, ...cached, ...settings].map(({ path, target }): Binding => ({
      kind: 'write',
      source: join(folder, path),
      target,
    }));
    return { root, written, env: cacheVariables(caches), bindings };
  };

  const listed = new Map<string, Layer>();
  const shared = ['caches', ...shares.map(({ path }) => path)];
  const mirrors = new Map<string, Mirror>();
  return {
    stage: () => viewOf(layers.stage),
    staged: () => [{ folder: stage, path: 'repo' }],
    async lay(slot, arm) {
      const folder = join(slot, 'files');
      const mirror = mirrors.get(slot) ?? new Mirror(folder, shared, mounted ? undefined : stage);
      // One that fails half way is not used again.
      mirrors.delete(slot);
      await mirror.restore(
        [layers.stage, layers.history, arm.folder].map((layer) => {
          if (!listed.has(layer)) listed.set(layer, { folder: layer, listing: survey(layer) });
          return listed.get(layer)!;
        }),
      );
      mirrors.set(slot, mirror);
      return { ...viewOf(folder), isCopy: true, touched: () => mirror.touched() };
    },
  };
}
