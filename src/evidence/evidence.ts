import { z } from 'zod';
import { changesSchema } from './changes.js';
import { transcriptSchema } from './transcript.js';

/** All that is known of one piece of an agent's work. Checks are graded on this alone. */
export const evidenceSchema = z.object({
  /** Missing in the evidence of release 0.1.0, which has no times, exit statuses, skills or names of tools. */
  version: z.literal(2).optional(),
  /** The request, without padding. */
  prompt: z.string(),
  /** Where the agent started, from the repo root. */
  cwd: z.string(),
  /** The repo root as the agent saw it, for reading absolute paths in its commands. */
  root: z.string(),
  ...transcriptSchema.shape,
  ...changesSchema.shape,
});

export type Evidence = z.infer<typeof evidenceSchema>;
