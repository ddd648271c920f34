import { lstatSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { bindingArguments, probe } from '../isolation/bubblewrap.js';
import type { Binding } from '../isolation/types.js';
import { isWithin } from '../paths.js';
import { type Cache, cacheVariables } from './caches.js';
import type { ArmLayer, Layers } from './layers.js';
import { reclaimFolder, emptyFolder } from './remove.js';
import type { Share, Store, TrialView } from './types.js';
import { survey } from './walk.js';

type Overlay = Extract<Binding, { kind: 'overlay' }>;

export interface StoreRequest {
  layers: Layers;
  shares: Share[];
  caches: Cache[];
  scratch: string;
  /** Where the sandbox mounts the repo. */
  root: string;
}

/**
 * Each trial writes to an empty folder that the kernel lays over the layers. Undefined where that does not work.
 * With `openCopy`, the repo comes from that store, and only the request's shared folders and caches are overlays.
 */
export async function openOverlayStore(
  request: StoreRequest,
  openCopy?: () => Promise<Store>,
): Promise<Store | undefined> {
  const { layers, caches, scratch, root } = request;
  const shares = [...request.shares, ...caches.flatMap((cache) => cache.shares)];
  if (!(await overlaysWork(shares, scratch))) return undefined;

  const copies = await openCopy?.();
  const stage = join(layers.stage, 'repo');
  const env = cacheVariables(caches);
  const settings = caches.flatMap(({ settings }): Binding[] => (settings ? [{ kind: 'read', ...settings }] : []));
  const staged = (index: number): string => join(scratch, `staged/${index}`);
  for (const [index, { path }] of shares.entries()) {
    for (const folder of [join(layers.stage, path), staged(index), `${staged(index)}.work`]) {
      mkdirSync(folder, { recursive: true });
    }
  }

  const overlaysOf = (slot: string, arm: ArmLayer): { overlays: Overlay[]; view: TrialView } => {
    const written = join(slot, 'upper');
    const repo = [layers.stage, layers.history, arm.folder].map((layer) => join(layer, 'repo'));
    const overlays = [
      ...(copies ? [] : [overlay(repo, written, root)]),
      ...shares.map(({ source, target }, index) => {
        const lowers = readdirSync(staged(index)).length > 0 ? [source, staged(index)] : [source];
        return overlay(lowers, `${written}-${index}`, target);
      }),
    ];
    const untouched = (path: string): string[] => {
      const isShared = shares.some((share) => isWithin(`repo/${path}`, share.path));
      const isTouched = lstatSync(`${written}/${path.split('/')[0]}`, { throwIfNoEntry: false }) !== undefined;
      return isShared || isTouched ? [] : repo.toReversed();
    };
    const bindings = [...overlays, ...settings];
    return { overlays, view: { root, env, written, bindings, touched: () => survey(written), layersOf: untouched } };
  };
  const laid = new Map<string, ReturnType<typeof overlaysOf>>();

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
      const key = `${slot}\0${arm.folder}`;
      if (!laid.has(key)) laid.set(key, overlaysOf(slot, arm));
      const { overlays, view } = laid.get(key)!;
      for (const { upper, work } of overlays) {
        await emptyFolder(upper);
        reclaimFolder(work);
      }
      const copy = await copies?.lay(slot, arm);
      return copy ? { ...copy, env, bindings: [...copy.bindings, ...view.bindings] } : view;
    },
  };
}

function overlay(lowers: string[], upper: string, target: string): Overlay {
  return { kind: 'overlay', lowers, upper, work: `${upper}.work`, target };
}

/** It takes bubblewrap 0.10, Linux 5.11, and file systems that can be layers. Making a removed folder anew needs the most. */
async function overlaysWork(shares: Share[], scratch: string): Promise<boolean> {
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
