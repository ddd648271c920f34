import * as z from 'zod';
import { oneOrMany, percent, refuse, text, withoutUndefined } from './fields.js';
import { rubricSchema } from './rubric-schema.js';
import type { AgentConfig, Config } from './types.js';

const variableName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, 'This is not the name of a variable.\nUse letters, digits and "_", with no "$" or "=".');

const agentSchema = z
  .strictObject({
    command: z
      .array(z.string())
      .min(1)
      .optional()
      .describe('Any program and its arguments. The prompt comes on stdin.'),
    events: z.boolean().optional().describe('The program appends JSON lines to $AGENTS_BENCH_EVENTS.'),
    model: text.optional(),
    args: z.array(z.string()).default([]).describe("Added to the agent's command line."),
    env: z
      .record(z.string(), z.string())
      .refine(
        (env) => Object.keys(env).every((name) => /^[^=]+$/.test(name)),
        'A name is empty or holds "=". Write NAME: value',
      )
      .default({})
      .describe('Variables to set for the agent.'),
    pass_env: oneOrMany(variableName, 0).default([]).describe('Variables of yours to pass on.'),
  })
  .transform(({ pass_env: passEnv, ...fields }, context): AgentConfig => {
    if (fields.command?.[0]?.trim() === '')
      refuse(context, '"command" names no program.', 'Start it with one.', 'command');
    if (fields.events && !fields.command) {
      refuse(
        context,
        '"events" is only for an agent with a "command".',
        'Add the command, or remove "events".',
        'events',
      );
    }
    return withoutUndefined({ ...fields, passEnv });
  });

const scoresSchema = z
  .strictObject({
    success: z.number().optional(),
    partial: z.number().optional(),
    failed: z.number().optional(),
    by_pass_rate: z
      .array(z.strictObject({ at_least: percent, score: z.number() }))
      .optional()
      .describe('Scores for a partial trial, by the percentage of tests that pass.'),
  })
  .transform(({ by_pass_rate: steps, ...scores }) =>
    withoutUndefined({ ...scores, byPassRate: steps?.map(({ at_least: atLeast, score }) => ({ atLeast, score })) }),
  );

export const configSchema = z
  .strictObject({
    agent: text.optional().describe('The default agent. Otherwise the first installed one.'),
    agents: z.record(z.string(), agentSchema).default({}).describe('Settings for each agent, by its key.'),
    judge: z
      .strictObject({ agent: text.optional(), model: text.optional() })
      .optional()
      .describe('Who answers "judge" questions. Otherwise the agent under test.'),
    share: oneOrMany(text, 0)
      .default(() => ['node_modules', '.venv', 'target'])
      .describe('Ignored folders that a trial needs, as globs at any depth.'),
    prepare: text.optional().describe('A shell command that runs once; every trial starts from its result.'),
    network: oneOrMany(text, 0)
      .default([])
      .describe('Local services that trials may reach, such as localhost:5432, or: all.'),
    scores: scoresSchema.optional().describe("What a task's trial is worth: 1, 0.5 and 0 by default."),
    rubric: rubricSchema.optional().describe('Weights, items and time limits for "agents-bench score".'),
  })
  .transform(({ network, ...fields }, context): Config => {
    const wrong = network.findIndex(
      (entry) => !/^(?:\[[\da-f:.]+\]|(?:\*\.)?[\w.-]*[a-z.][\w.-]*)(?::\d{1,5})?$/i.test(entry),
    );
    if (wrong !== -1) {
      refuse(
        context,
        `"${network[wrong]}" is not a host.`,
        'Write host or host:port, such as localhost:5432.',
        'network',
        wrong,
      );
    }
    return { ...fields, network: network.includes('all') ? 'all' : network };
  });
