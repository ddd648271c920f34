import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { bindingArguments, probe } from '../isolation/bubblewrap.js';
import type { Binding } from '../isolation/types.js';
import { cacheVariables } from './caches.js';
import { reclaimFolder, emptyFolder } from './remove.js';
import type { Share, Store, StoreRequest } from './types.js';
import { survey } from './walk.js';

type Overlay = Extract<Binding, { kind: 'overlay' }>;

/**
 * Each trial writes to an empty folder that the kernel lays over the originals. If `copies` is given, the repo comes
 * from that store, and only the request's shared folders and caches are overlays.
 */
export function openOverlayStore(request: StoreRequest, copies?: Store): Store {
  const { layers, caches, scratch, root } = request;
  const shares = [...request.shares, ...caches.flatMap((cache) => cache.shares)];
  const stage = join(layers.stage, 'repo');
  const env = cacheVariables(caches);
  const settings = caches.flatMap(({ settings }): Binding[] => (settings ? [{ kind: 'read', ...settings }] : []));
  const staged = (index: number): string => join(scratch, `staged/${index}`);
  for (const [index, { path }] of shares.entries()) {
    for (const folder of [join(layers.stage, path), staged(index), `${staged(index)}.work`]) {
      mkdirSync(folder, { recursive: true });
    }
  }

  return {
    stage: () => ({
      root,
      env,
      written: stage,
      bindings: [
        { kind: 'write', source: stage, target: root },
        ...shares.map(({ source, target }, index) => overlay([source], staged(index), target)),
        ...settings,
      ],
    }),
    staged: () => [{ folder: stage, path: 'repo' }, ...shares.map(({ path }, at) => ({ folder: staged(at), path }))],
    async lay(slot, arm) {
      const written = join(slot, 'upper');
      const repo = [layers.stage, layers.history, arm.folder].map((layer) => join(layer, 'repo'));
      const overlays = [
        ...(copies ? [] : [overlay(repo, written, root)]),
        ...shares.map(({ source, target }, index) => {
          const lowers = readdirSync(staged(index)).length > 0 ? [source, staged(index)] : [source];
          return overlay(lowers, `${written}-${index}`, target);
        }),
      ];
      for (const { upper, work } of overlays) {
        await emptyFolder(upper);
        reclaimFolder(work);
      }
      const copy = await copies?.lay(slot, arm);
      const bindings = [...(copy?.bindings ?? []), ...overlays, ...settings];
      return { root, written, isCopy: false, touched: () => survey(written), ...copy, env, bindings };
    },
  };
}

function overlay(lowers: string[], upper: string, target: string): Overlay {
  return { kind: 'overlay', lowers, upper, work: `${upper}.work`, target };
}

/** It takes bubblewrap 0.10, Linux 5.11, and file systems that can be layers. Making a removed folder anew needs the most. */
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
