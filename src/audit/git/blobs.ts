import { askCheckout } from '../../checkout.js';

/**
 * Reads files from git by names such as an id or `HEAD:path`. A name that is missing, or is not a file, is left out.
 */
export async function readBlobs(root: string, names: readonly string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  const wanted = [...new Set(names)].filter((name) => !name.includes('\n'));
  if (wanted.length === 0) return blobs;
  const output = await askCheckout(root, ['cat-file', '--batch'], `${wanted.join('\n')}\n`);
  let at = 0;
  for (const name of wanted) {
    const start = output.indexOf('\n', at) + 1;
    const [, type, size] = /^\w+ (\w+) (\d+)$/.exec(output.toString('utf8', at, start - 1)) ?? [];
    at = size === undefined ? start : start + Number(size) + 1;
    if (type === 'blob') blobs.set(name, output.subarray(start, at - 1));
  }
  return blobs;
}
