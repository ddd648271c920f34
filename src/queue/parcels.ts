import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';

/** Just under the longest string that Node can hold. */
const LARGEST_BYTES = 500 * 2 ** 20;

/** Bulk as compact text, for a job, its result or a message. */
export async function wrap(content: string | Buffer): Promise<string> {
  return (await promisify(gzip)(content, { level: 1 })).toString('base64');
}

export function unwrap(parcel: string): Promise<Buffer> {
  return promisify(gunzip)(Buffer.from(parcel, 'base64'), { maxOutputLength: LARGEST_BYTES });
}
