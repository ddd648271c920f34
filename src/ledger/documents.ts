import type { InstructionFile } from '../instructions/types.js';
import type { Plan } from './types.js';

/** Returns all files that hold rules: the instruction files and the documents that they import. */
export function documentsOf(plan: Partial<Pick<Plan, 'instructions' | 'imports'>>): InstructionFile[] {
  return [...(plan.instructions ?? []), ...(plan.imports ?? [])];
}
