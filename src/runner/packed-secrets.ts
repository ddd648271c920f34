import type { Agent } from '../agents/types.js';
import { decodeBinaryHunks, splitPatch } from '../text/git-patch.js';

/** Git packs a binary file's bytes, where no redaction finds them. Such a file stays listed, but leaves the diff. */
export function withoutPackedSecrets(patch: string, agent: Agent): string {
  const holdsSecret = (bytes: Buffer): boolean => agent.redact(bytes.toString()) !== bytes.toString();
  return splitPatch(patch)
    .filter((section) => !decodeBinaryHunks(section).some(holdsSecret))
    .join('');
}
