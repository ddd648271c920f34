import { posix } from 'node:path';
import * as z from 'zod';
import { oneOrMany, percent, refuse, text } from '../suite/fields.js';

export const LEVELS = ['L1', 'L2', 'L3'] as const;

const repoPath = text.transform((typed, context) => {
  const path = posix.normalize(typed.trim().replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
  if (!/^(?:\/|(?:\.\.|\.git)(?:\/|$))/.test(path)) return path;
  return refuse(context, `"${typed}" is not a path in the repo.`, 'Give it from the repo root, such as src/app.ts.');
});

const paths = oneOrMany(repoPath, 0).default([]);

export const taskSchema = z.strictObject({
  task_id: z
    .string()
    .regex(/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u, 'This is not a task id.\nUse letters, digits, ".", "_" and "-".'),
  difficulty: z.preprocess((typed) => (typeof typed === 'string' ? typed.toUpperCase() : typed), z.enum(LEVELS)),
  base: text.optional().describe('The commit to start from. Otherwise the files on disk.'),
  context_paths: paths.describe('Where the agent is told to look first.'),
  requirements: oneOrMany(text).describe('What must hold afterwards. The hidden tests check these alone.'),
  constraints: oneOrMany(text, 0).default([]),
  allow_new_deps: z.boolean().default(false),
  allow_network: z.boolean().default(false),
  time_budget_min: z.number().positive().max(1440).default(15).describe('The timeout, unless --timeout is given.'),
  success_criteria: z.strictObject({
    test_cmd: text.describe('A shell command, run at the repo root.'),
    report: repoPath
      .optional()
      .describe(
        'The JUnit, Jest JSON or TAP file that it writes. Worked out for jest, vitest, node --test, pytest, go test, cargo test and Maven.',
      ),
    must_pass: percent
      .refine((value) => value > 0, 'With 0, anything would succeed.\nGive the percentage of tests that must pass.')
      .default(100)
      .describe('The percentage of tests that must pass.'),
    protect: oneOrMany(text, 0).default([]).describe('Further test set-up that an agent cannot change, as globs.'),
  }),
  removes: z
    .strictObject({ hidden: paths, solution: paths })
    .default({ hidden: [], solution: [] })
    .describe('Files that are deleted when hidden/ or solution/ is laid over the tree.'),
});

export type TaskFile = z.input<typeof taskSchema>;
