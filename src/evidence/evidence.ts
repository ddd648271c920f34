import { z } from 'zod';
import { changesSchema } from './changes.js';
import { momentSchema } from './moment.js';
import { transcriptSchema } from './transcript.js';

/** Evidence is all that is known of one piece of an agent's work. Checks are graded on this alone. */
export const evidenceSchema = z.object({
  /** This is missing in the evidence of release 0.1.0, which has no times, exit statuses, skills or names of tools. */
  version: z.literal(2).optional(),
  /** This is the request, without padding. */
  prompt: z.string(),
  /** The agent started in this folder, given from the repo root. */
  cwd: z.string(),
  /** This is the repo root as the agent saw it. Absolute paths in its commands start with it. */
  root: z.string(),
  /** If the user sent several messages, this has each one with the final reply to it. */
  turns: z.array(z.object({ prompt: z.string(), answer: z.string(), moment: momentSchema })).optional(),
  /** The agent was interrupted or is still at work, so it may yet do what it has to do by the end. */
  isOngoing: z.literal(true).optional(),
  /** Each field says why something may be missing: changes, generated files, commits, or anything at all. */
  gaps: z
    .object({ changes: z.string(), generated: z.string(), commits: z.string(), anything: z.string() })
    .partial()
    .optional(),
  /** A conversation removed these paths, which may have been files of the repo or only by-products. */
  mayBeDeleted: z.array(z.string()).optional(),
  ...transcriptSchema.shape,
  ...changesSchema.shape,
});

export type Evidence = z.infer<typeof evidenceSchema>;

/** Returns evidence of no work, for a caller to fill in the parts that it knows. */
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
