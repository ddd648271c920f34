import { z } from 'zod';

const fileChange = z.object({
  path: z.string(),
  change: z.enum(['added', 'modified', 'deleted']),
  /** Each run of new lines. `line` counts from 1 in the finished file. */
  added: z.array(z.object({ line: z.int(), text: z.string() })),
  /** The finished file, unless it is deleted, binary or too large. */
  content: z.string().optional(),
  /** When it last changed, by the file system, in milliseconds since 1970. */
  changedAt: z.number().optional(),
  /** Where the file system tells only that the change was no later than this. */
  changedBy: z.number().optional(),
  /** Set where the change is not in the working tree: the branch, stash or worktree that holds it. */
  keptIn: z.string().optional(),
});

const commit = z.object({ subject: z.string(), body: z.string() });

/** What an agent left in the repo, against the tree that it started from. */
export const changesSchema = z.object({
  /** Committed or not. It is binary-safe, for `git apply`. */
  patch: z.string(),
  files: z.array(fileChange),
  commits: z.array(commit),
  /** The trial also wrote files that `patch` does not hold, such as ignored or very large ones. */
  unpatched: z.literal(true).optional(),
  /** Files that were written, but that hold what they held at the start. */
  restored: z.array(z.object({ path: z.string(), changedAt: z.number() })).optional(),
  /** The other git worktrees that the agent made, by their absolute paths as it saw them. */
  worktrees: z.array(z.string()).optional(),
});

export type FileChange = z.infer<typeof fileChange>;
export type Commit = z.infer<typeof commit>;
export type Changes = z.infer<typeof changesSchema>;
