import { z } from 'zod';
import { momentSchema } from './moment.js';

/** A run of new lines. The optional fields are set where the change was rebuilt from a conversation. */
const addedLines = z.object({
  /** Counted from 1 in the finished file, or else in `fragment`. */
  line: z.int(),
  text: z.string(),
  /** All that is known of the file around these lines. */
  fragment: z.string().optional(),
  moment: momentSchema.optional(),
  /** They may have been there before, or a change that cannot be rebuilt may have removed them. */
  isDoubtful: z.literal(true).optional(),
});

const fileChange = z.object({
  path: z.string(),
  change: z.enum(['added', 'modified', 'deleted']),
  added: z.array(addedLines),
  /** Some of its changes cannot be rebuilt, so `added` may lack lines and `change` may be wrong. */
  isPartial: z.literal(true).optional(),
  /** The action that last changed it, where the change was rebuilt from a conversation. */
  moment: momentSchema.optional(),
  /** The finished file, unless it is deleted, binary or too large. */
  content: z.string().optional(),
  /** When it last changed, by the file system, in milliseconds since 1970. */
  changedAt: z.number().optional(),
  /** Where the file system tells only that the change was no later than this. */
  changedBy: z.number().optional(),
  /** Set where this version is not in the working tree: the branch, commit id, stash entry or worktree's path. */
  keptIn: z.string().optional(),
  /** Set where another working tree's copy of the file was written, but holds what it held at the start. */
  restoredAt: z.number().optional(),
});

const commit = z.object({
  subject: z.string(),
  body: z.string(),
  isBodyUnknown: z.literal(true).optional(),
  moment: momentSchema.optional(),
});

/** What an agent left in the repo, against the tree that it started from. */
export const changesSchema = z.object({
  /** One tree: the working tree, with the work from elsewhere that fits it. It is binary-safe, for `git apply`. */
  patch: z.string(),
  /** By path. A path has an entry for each of its versions, that of the working tree first. */
  files: z.array(fileChange),
  commits: z.array(commit),
  /** The trial also wrote files that `patch` does not hold, such as ignored or very large ones. */
  unpatched: z.literal(true).optional(),
  /** Tracked files that were written, but that hold what they held at the start. None of them is in `files`. */
  restored: z.array(z.object({ path: z.string(), changedAt: z.number() })).optional(),
  /** The other git worktrees that the agent made, by their absolute paths as it saw them. */
  worktrees: z.array(z.string()).optional(),
});

export type FileChange = z.infer<typeof fileChange>;
export type Commit = z.infer<typeof commit>;
export type Changes = z.infer<typeof changesSchema>;
