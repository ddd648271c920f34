import type { Agent } from '../agents/types.js';
import { decodeBinaryHunks, splitPatch } from '../text/git-patch.js';

/**
 * Git encodes a binary file's bytes, so redaction cannot find a secret in them. Such a file is left out of the diff.
 */
export function withoutPackedSecrets(patch: string, agent: Agent): string {
  const holdsSecret = (bytes: Buffer): boolean => agent.redact(bytes.toString()) !== bytes.toString();
  return splitPatch(patch)
    .filter((section) => !decodeBinaryHunks(section).some(holdsSecret))
    .join('');
}
