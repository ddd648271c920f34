import { closeSync, openSync, readSync } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Decompress } from 'fzstd';

/** Real records are far shorter, even with images in them. */
export const LONGEST_LINE = 32 * 2 ** 20;

const FIRST_CHUNK = 2 ** 15;
const LARGEST_CHUNK = 2 ** 20;
const NEWLINE = 0x0a;

/** Stands for a line that is longer than the limit. */
export const TOO_LONG = Symbol('too long');

/**
 * Yields the lines of a plain or compressed file of any size, in batches. Node's `readline` has no limit on a line's
 * length, and it also splits at U+2028, which JSON strings may hold.
 */
export async function* linesOf(file: string): AsyncGenerator<(string | typeof TOO_LONG)[]> {
  let unfinished: Buffer[] = [];
  let length = 0;
  const finish = (end: Buffer): string | typeof TOO_LONG => {
    const line = length + end.length > LONGEST_LINE ? TOO_LONG : Buffer.concat([...unfinished, end]).toString();
    [unfinished, length] = [[], 0];
    return line;
  };
  for await (const chunk of contentOf(file)) {
    const lines = [];
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) !== -1; start = end + 1) {
      lines.push(length > 0 ? finish(chunk.subarray(start, end)) : chunk.toString('utf8', start, end));
    }
    length += chunk.length - start;
    if (length <= LONGEST_LINE) unfinished.push(chunk.subarray(start));
    yield lines;
  }
  if (length > 0) yield [finish(Buffer.alloc(0))];
}

export function firstBytesOf(file: string): Buffer {
  const [first = Buffer.alloc(0)] = chunksOf(file, 16);
  return first;
}

/** Tells whether a file's bytes are the first bytes of another, as those of a copy or an earlier checkpoint are. */
export function isStartOf(file: string, other: string): boolean {
  const chunks = chunksOf(other);
  try {
    for (const chunk of chunksOf(file)) {
      const { value: same } = chunks.next() as { value?: Buffer };
      if (!same?.subarray(0, chunk.length).equals(chunk)) return false;
    }
    return true;
  } catch {
    return false;
  } finally {
    chunks.return(undefined);
  }
}

function contentOf(file: string): Iterable<Buffer> | AsyncIterable<Buffer> {
  const magic = firstBytesOf(file).toString('hex');
  if (magic.startsWith('28b52ffd')) return unzstd(chunksOf(file, FIRST_CHUNK, FIRST_CHUNK));
  // An error ends the stream, and so reaches whoever reads it.
  if (magic.startsWith('1f8b'))
    return pipeline(Readable.from(chunksOf(file)), createGunzip({ chunkSize: 2 ** 18 }), () => {});
  return chunksOf(file);
}

/** The chunks start small, because a caller may want only the file's header. */
function* chunksOf(file: string, first = FIRST_CHUNK, largest = LARGEST_CHUNK): Generator<Buffer> {
  const descriptor = openSync(file, 'r');
  try {
    for (let size = first; ; size = Math.min(size * 4, largest)) {
      const chunk = Buffer.allocUnsafe(size);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

function* unzstd(chunks: Iterable<Buffer>): Generator<Buffer> {
  const ready: Buffer[] = [];
  const stream = new Decompress((bytes) => ready.push(Buffer.from(bytes)));
  for (const chunk of chunks) {
    stream.push(chunk);
    yield* ready.splice(0);
  }
  stream.push(new Uint8Array(), true);
  yield* ready;
}
