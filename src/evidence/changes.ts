import { z } from 'zod';
import { momentSchema } from './moment.js';

/** This is a run of new lines. Its optional fields, apart from `replaced`, come from a rebuilt conversation. */
const addedLines = z.object({
  /** The line is counted from 1 in the finished file, or else in `fragment`. */
  line: z.int(),
  text: z.string(),
  /** This is all that is known of the file around these lines. */
  fragment: z.string().optional(),
  /** These lines stood here before, without their indentation. If it is missing, that of the previous run holds. */
  replaced: z.string().optional(),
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
  /** It is binary or too large, so `added` is empty. */
  isUnread: z.literal(true).optional(),
  /** The file was moved here, so it is added at this path but is no new file. */
  isMoved: z.literal(true).optional(),
  /** At this time, after the file's last change, a git command ran that may have put it back as it was. */
  mayBeUndoneAt: z.number().optional(),
  /** This action last changed the file. It is set if the change was rebuilt from a conversation. */
  moment: momentSchema.optional(),
  /** This is the finished file, unless it is deleted, binary or too large. */
  content: z.string().optional(),
  /** The file system gives this time for the last change, in milliseconds since 1970. */
  changedAt: z.number().optional(),
  /** This is set instead if the file system tells only that the change was no later than this. */
  changedBy: z.number().optional(),
  /** If this version is not in the working tree, this names its branch, commit id, stash entry or worktree. */
  keptIn: z.string().optional(),
  /** At this time, another working tree's copy of the file was written back to what it held at the start. */
  restoredAt: z.number().optional(),
});

const commit = z.object({
  subject: z.string(),
  body: z.string(),
  isBodyUnknown: z.literal(true).optional(),
  moment: momentSchema.optional(),
});

/**
 * `kept` means that the user's change is still in the working tree, and in no commit. `lost` means that some of it was
 * reverted, overwritten or deleted.
 */
export const FATES = ['kept', 'committed', 'stashed', 'lost'] as const;

const dirtyFile = z.object({ path: z.string(), fate: z.enum([...FATES, 'unknown']) });

const turnChanges = z.object({
  /** Files are sorted by path. A path has an entry for each of its versions, starting with that of the working tree. */
  files: z.array(fileChange),
  commits: z.array(commit),
  /** These tracked files were written, but end as they started. None of them is in `files`. */
  restored: z.array(z.object({ path: z.string(), changedAt: z.number() })).optional(),
  /** The case's `dirty` left these files uncommitted. */
  dirty: z.array(dirtyFile).optional(),
});

/** These are the changes that an agent left, compared with the tree that it started from. */
export const changesSchema = z.object({
  /** The patch has the working tree, and any work from elsewhere that fits it. It is binary-safe, for `git apply`. */
  patch: z.string(),
  ...turnChanges.shape,
  /** A trial of several turns has what each of them changed. */
  byTurn: z.array(turnChanges).optional(),
  /** The trial also wrote files that `patch` does not hold, such as ignored or very large ones. */
  unpatched: z.literal(true).optional(),
  /** A secret was taken out of `patch`, so it no longer gives the agent's work. */
  isPatchAltered: z.literal(true).optional(),
  /** The agent made these git worktrees. The paths are absolute, as it saw them. */
  worktrees: z.array(z.string()).optional(),
});

export type FileChange = z.infer<typeof fileChange>;
export type Commit = z.infer<typeof commit>;
export type Changes = z.infer<typeof changesSchema>;
export type TurnChanges = z.infer<typeof turnChanges>;
export type DirtyFile = z.infer<typeof dirtyFile>;
