import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { openCopyStore } from './copy-store.js';
import { openOverlayStore, overlaysWork } from './overlay-store.js';
import type { Share, Store, StoreRequest } from './types.js';
import { walk } from './walk.js';

/** Each running trial gets a copy of at most this much, which takes about a second to make. */
const COPY_LIMIT = { entries: 20_000, bytes: 200 * 2 ** 20 };

export type CopyLimit = typeof COPY_LIMIT;

/**
 * Copies are preferred, because on an overlay an agent can neither rename a folder nor remove a shared one. Overlays
 * serve the caches and whatever is too large to copy, if this machine has them.
 */
export async function openStore(request: StoreRequest, limit = COPY_LIMIT): Promise<Store> {
  const { layers, shares, caches, mounted, scratch } = request;
  const copied = mounted ? sharesWithin(limit, join(layers.base, 'repo'), shares) : shares;
  const overlaid = shares.filter((share) => !copied?.includes(share));
  const large = [...overlaid, ...caches.flatMap((cache) => cache.shares)];
  const wantsOverlays = mounted && (copied === undefined || large.length > 0);
  if (!wantsOverlays || !(await overlaysWork(large, scratch))) return openCopyStore(request);
  const copies = copied && (await openCopyStore({ ...request, shares: copied, caches: [] }));
  return openOverlayStore({ ...request, shares: overlaid }, copies);
}

/** Returns the shared folders that fit beside the repo's own files, or undefined if even those do not fit. */
function sharesWithin(limit: CopyLimit, repo: string, shares: Share[]): Share[] | undefined {
  let room = limit;
  const fits = (folder: string): boolean => {
    let { entries, bytes } = room;
    for (const { path } of walk(folder)) {
      bytes -= lstatSync(`${folder}/${path}`, { throwIfNoEntry: false })?.size ?? 0;
      if (--entries < 0 || bytes < 0) return false;
    }
    room = { entries, bytes };
    return true;
  };
  return fits(repo) ? shares.filter(({ source }) => fits(source)) : undefined;
}
