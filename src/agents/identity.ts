import type { AgentIdentity } from './types.js';

type Part = 'kind' | 'version' | 'model';

/** Returns the first part in which an agent differs from the one that a run planned for, with both values. */
export function identityChange(
  planned: Pick<AgentIdentity, Part>,
  actual: Pick<AgentIdentity, Part>,
  parts: readonly Part[] = ['kind', 'version', 'model'],
): { part: Part; planned: string; actual: string } | undefined {
  const part = parts.find((name) => planned[name] !== actual[name]);
  return part && { part, planned: planned[part] ?? 'unset', actual: actual[part] ?? 'unset' };
}
