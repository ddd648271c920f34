import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { bindingArguments, probe } from '../isolation/bubblewrap.js';
import type { Binding } from '../isolation/types.js';
import { cacheVariables } from './caches.js';
import { ensureFolder, emptyFolder } from './remove.js';
import type { Share, Store, StoreRequest } from './types.js';
import { statTree } from './walk.js';

type Overlay = Extract<Binding, { kind: 'overlay' }>;

/**
 * Each trial writes to an empty folder that the kernel lays over the originals. If `copies` is given, the repo comes
 * from that store, and only the request's shared folders and caches are overlays.
 */
export function openOverlayStore(request: StoreRequest, copies?: Store): Store {
  const { layers, caches, scratch, root } = request;
  const shares = [...request.shares, ...caches.flatMap((cache) => cache.shares)];
  const baseRepo = join(layers.base, 'repo');
  const env = cacheVariables(caches);
  const settings = caches.flatMap(({ settings }): Binding[] => (settings ? [{ kind: 'read', ...settings }] : []));
  const prepared = (index: number): string => join(scratch, `prepared/${index}`);
  for (const [index, { path }] of shares.entries()) {
    for (const folder of [join(layers.base, path), prepared(index), `${prepared(index)}.work`]) {
      mkdirSync(folder, { recursive: true });
    }
  }

  return {
    baseView: () => ({
      root,
      env,
      written: baseRepo,
      bindings: [
        { kind: 'write', source: baseRepo, target: root },
        ...shares.map(({ source, target }, index) => overlay([source], prepared(index), target)),
        ...settings,
      ],
    }),
    baseFolders: () => [
      { folder: baseRepo, path: 'repo' },
      ...shares.map(({ path }, at) => ({ folder: prepared(at), path })),
    ],
    async openView(containerFolder, arm) {
      const written = join(containerFolder, 'upper');
      const repo = arm.stack.map((layer) => join(layer, 'repo'));
      const overlays = [
        ...(copies ? [] : [overlay(repo, written, root)]),
        ...shares.map(({ source, target }, index) => {
          const lowers = readdirSync(prepared(index)).length > 0 ? [source, prepared(index)] : [source];
          return overlay(lowers, `${written}-${index}`, target);
        }),
      ];
      for (const { upper, work } of overlays) {
        await emptyFolder(upper);
        ensureFolder(work);
      }
      const copy = await copies?.openView(containerFolder, arm);
      const bindings = [...(copy?.bindings ?? []), ...overlays, ...settings];
      return { root, written, isCopy: false, touched: () => statTree(written), ...copy, env, bindings };
    },
  };
}

function overlay(lowers: string[], upper: string, target: string): Overlay {
  return { kind: 'overlay', lowers, upper, work: `${upper}.work`, target };
}

/**
 * Overlays need bubblewrap 0.10, Linux 5.11 and a suitable file system. The probe makes a removed folder again, which
 * is the most demanding step.
 */
export async function overlaysWork(shares: Share[], scratch: string): Promise<boolean> {
  // The kernel cannot copy up another user's files.
  if (shares.some(({ source }) => statSync(source).uid !== process.getuid?.())) return false;
  const folder = join(scratch, 'probe');
  for (const name of ['lower/a/b', 'upper', 'upper.work']) mkdirSync(join(folder, name), { recursive: true });
  const bindings: Binding[] = [
    overlay([join(folder, 'lower')], join(folder, 'upper'), '/probe/own'),
    ...shares.map(({ source }, index) => {
      const upper = join(folder, String(index));
      for (const name of [upper, `${upper}.work`]) mkdirSync(name);
      return overlay([source], upper, `/probe/${index}`);
    }),
  ];
  const script = 'cd /probe/own && rm -r a && mkdir a && test ! -e a/b';
  return (await probe(bindingArguments(bindings), script)) === undefined;
}
