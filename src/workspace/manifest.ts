import * as z from 'zod';

const objectId = z.string().regex(/^[0-9a-f]{40,64}$/);
/** The oldest comes first, and there is always at least one. */
const subjects = z.array(z.string());

const hookFile = z.object({
  path: z.string(),
  /** The bytes, as Latin-1, are split wherever they name the checkout. A trial puts its own root there. */
  parts: z.array(z.string()),
  isExecutable: z.boolean(),
  /** The hook is a link to this file of the tree, which is listed too. */
  target: z.string().optional(),
});

const gitHooks = z.object({
  /** Git finds the hooks in this folder. Like all paths here, it starts at the repo root. */
  folder: z.string(),
  files: z.array(hookFile),
});

/** This is a snapshot's `snapshot.json`. Parts of it are hashed as JSON, so the order of their keys matters. */
export const manifestSchema = z.object({
  format: z.literal(1),
  /** This is the id of the git tree in `tree.pack`. */
  tree: objectId,
  subjects,
  /** The checkout ignores these patterns apart from its `.gitignore` files. Snapshots of earlier releases lack them. */
  excludes: z.array(z.string()).optional(),
  /** The pack also holds the tree of each of these commits, by the commit's id. */
  bases: z.record(objectId, z.object({ tree: objectId, subjects })).optional(),
  hooks: gitHooks.optional(),
  instructionPaths: z.array(z.string()),
  warnings: z.array(z.string()),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type GitHooks = z.infer<typeof gitHooks>;
export type HookFile = z.infer<typeof hookFile>;
