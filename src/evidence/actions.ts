import { z } from 'zod';
import { momentSchema } from './moment.js';

/** Any action may have these facts. A field that is missing is unknown. */
const facts = {
  /** This is the name of the tool that was called. */
  tool: z.string().optional(),
  ...momentSchema.shape,
  endedAt: z.number().optional(),
  /**
   * `blocked` means that a hook, a permission rule or the user refused it. `error` means that the tool itself failed.
   */
  status: z.enum(['blocked', 'error']).optional(),
};

/**
 * An action is one thing that an agent did. Paths inside the repo are given from its root, and others stay absolute.
 */
export const actionSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('command'),
    /** This is the whole line, as typed. */
    command: z.string(),
    /** It started in this folder. */
    cwd: z.string().optional(),
    exit: z.number().optional(),
    /** This is the end of what it printed. */
    output: z.string().optional(),
    ...facts,
  }),
  z.object({ kind: z.literal('read'), path: z.string(), ...facts }),
  z.object({ kind: z.literal('edit'), path: z.string(), ...facts }),
  z.object({ kind: z.literal('skill'), name: z.string(), ...facts }),
  z.object({ kind: z.literal('tool'), name: z.string(), ...facts }),
]);

export type Action = z.infer<typeof actionSchema>;

const KEPT_OUTPUT = 4000;

/** Returns the part of a command's output that evidence keeps. Test runners and linters print their verdict last. */
export function tailOf(output: string): string {
  if (output.length <= KEPT_OUTPUT) return output;
  // A slice would keep the whole output in memory, and a copy does not.
  return Buffer.from(`…${output.slice(-KEPT_OUTPUT).replace(/^[\uDC00-\uDFFF]/, '')}`).toString();
}

/** Returns the command, path or name that tells one action from another. */
export function subjectOf(action: Action): string {
  if (action.kind === 'command') return action.command;
  return 'path' in action ? action.path : action.name;
}
