import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Binding } from '../isolation/types.js';
import { cacheVariables } from './caches.js';
import { copyFile, copyTree } from './copy.js';
import { type Layer, Mirror } from './mirror.js';
import { relocate } from './relocate.js';
import type { Store, StoreRequest, View } from './types.js';
import { statTree, walk } from './walk.js';

/** Each running trial has a copy of its own, which is restored for the next trial. */
export async function openCopyStore(request: StoreRequest): Promise<Store> {
  const { layers, shares, root, mounted, origins } = request;
  const baseRepo = join(layers.base, 'repo');
  const caches = request.caches.filter(({ kind }) => kind.essential);
  const settings = caches.flatMap((cache) => cache.settings ?? []);
  const cached = caches.flatMap((cache) => cache.shares);
  for (const { source, path } of [...shares, ...cached]) await copyTree(source, join(layers.base, path));
  for (const { source, path } of settings) {
    mkdirSync(dirname(join(layers.base, path)), { recursive: true });
    copyFile(source, join(layers.base, path));
  }
  for (const folder of mounted ? [] : shares.map(({ path }) => join(layers.base, path))) {
    for (const { path, entry } of walk(folder)) {
      for (const origin of origins) relocate(join(folder, path), entry.isSymbolicLink(), origin, baseRepo);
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
    baseView: () => viewOf(layers.base),
    baseFolders: () => [{ folder: baseRepo, path: 'repo' }],
    async openView(containerFolder, arm) {
      const folder = join(containerFolder, 'files');
      const mirror = mirrors.get(containerFolder) ?? new Mirror(folder, shared, mounted ? undefined : baseRepo);
      // The mirror is forgotten until it is restored, so that one which fails half way is never used again.
      mirrors.delete(containerFolder);
      await mirror.restore(
        arm.stack.map((layer) => {
          if (!listed.has(layer)) listed.set(layer, { folder: layer, listing: statTree(layer) });
          return listed.get(layer)!;
        }),
      );
      mirrors.set(containerFolder, mirror);
      return { ...viewOf(folder), isCopy: true, touched: () => mirror.touched() };
    },
  };
}
