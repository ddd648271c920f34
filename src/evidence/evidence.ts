import { z } from 'zod';
import { changesSchema } from './changes.js';
import { momentSchema } from './moment.js';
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
  /** Each message of the user's with the final reply to it, where there was more than one. */
  turns: z.array(z.object({ prompt: z.string(), answer: z.string(), moment: momentSchema })).optional(),
  /** The agent was interrupted or is still at work, so it may yet do what it has to do by the end. */
  isOngoing: z.literal(true).optional(),
  /** Why some of the changes, of the files that tools generate, of the commits, or of anything may be missing. */
  gaps: z
    .object({ changes: z.string(), generated: z.string(), commits: z.string(), anything: z.string() })
    .partial()
    .optional(),
  ...transcriptSchema.shape,
  ...changesSchema.shape,
});

export type Evidence = z.infer<typeof evidenceSchema>;

/** Evidence of no work at all, for sources that tell only a part of it. */
export function emptyEvidence(): Evidence {
  return {
    version: 2,
    ending: { kind: 'completed' },
    answer: '',
    actions: null,
    usage: { input: null, cached: null, output: null, cost: null },
    model: null,
    prompt: '',
    cwd: '.',
    root: '/repo',
    files: [],
    commits: [],
    patch: '',
  };
}
