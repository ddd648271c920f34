/** A package manager writes such a file, so its lines are nobody's work. */
export function isLockFile(path: string): boolean {
  return /(?:\.lockb?|-lock\.(?:json|ya?ml)|(?:^|\/)go(?:\.work)?\.sum)$/.test(path);
}
