import { decodeText } from '../text/decode.js';
import type { InstructionFile } from './types.js';

export function fileFromBytes(path: string, bytes: Buffer): InstructionFile {
  const text = decodeText(bytes);
  return bytes.equals(Buffer.from(text)) ? { path, text } : { path, text, base64: bytes.toString('base64') };
}

/** Returns the file's exact bytes, as an agent would find them on disk. */
export function bytesOf({ text, base64 }: InstructionFile): Buffer {
  return base64 === undefined ? Buffer.from(text) : Buffer.from(base64, 'base64');
}
