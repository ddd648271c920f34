import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';

/** This is just under the longest string that Node can hold. */
const LARGEST_BYTES = 500 * 2 ** 20;

/** Returns the content gzipped and in base64, so that it can travel as text. */
export async function compress(content: string | Buffer): Promise<string> {
  return (await promisify(gzip)(content, { level: 1 })).toString('base64');
}

export function decompress(payload: string): Promise<Buffer> {
  return promisify(gunzip)(Buffer.from(payload, 'base64'), { maxOutputLength: LARGEST_BYTES });
}
