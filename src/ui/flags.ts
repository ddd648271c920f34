import { Args, Errors, Flags, type Interfaces } from '@oclif/core';
import type { RunOptions } from '../pipeline/context.js';
import { parseShare, SHARE_HINT } from '../suite/share.js';

export const listFlag = Flags.custom<string>({
  multiple: true,
  multipleNonGreedy: true,
  delimiter: ',',
  parse: (typed) => Promise.resolve(typed.trim()),
});

export const shareFlag = Flags.custom<number>({
  helpValue: 'SHARE',
  parse: (typed) => valid(parseShare(typed), `"${typed}" is no share. ${SHARE_HINT}`),
});

const amountFlag = Flags.custom<number>({
  parse: (typed) => {
    const amount = /^\$?(\d+\.?\d*|\.\d+)$/.test(typed) ? Number(typed.replace('$', '')) : 0;
    return valid(amount > 0 ? amount : undefined, `"${typed}" is no number above 0, such as 5 or 2.5.`);
  },
});

const MOST_RUNS = 100_000;
const MOST_AT_ONCE = 1000;
/** Node's timers overflow above about this length, and then fire at once. */
const LONGEST_TIMEOUT_SECONDS = 2_000_000;

export const jsonFlag = Flags.boolean({ description: 'Print one JSON document on stdout' });

export const runArg = Args.string({
  description: "A run's name, its path, or latest",
  default: 'latest',
  ignoreStdin: true,
});

/** Every command that calls an agent takes these flags. */
export const agentFlags = {
  model: Flags.string({ description: "The model to ask for, instead of the config's or the agent's default" }),
  timeout: amountFlag({ description: 'Seconds that one call may take [default: 600]', helpValue: 'SECONDS' }),
  budget: amountFlag({ description: 'Stop before spending more dollars than this [default: 20]', helpValue: 'USD' }),
  'max-calls': Flags.integer({ description: 'Stop before making more agent calls than this', min: 1, helpValue: 'N' }),
  'dry-run': Flags.boolean({ description: 'Show the plan and its cost, and call no agent' }),
  yes: Flags.boolean({ char: 'y', description: 'Do not ask before spending' }),
  'no-sandbox': Flags.boolean({ description: 'Go on without an OS sandbox: agents can then read your files' }),
  json: jsonFlag,
};

/** Every command that runs trials takes these flags. */
export const runFlags = {
  agent: listFlag({ description: 'Agents to test, such as claude,codex', helpValue: 'a,b' }),
  case: listFlag({ description: 'Only these cases', helpValue: 'ID' }),
  check: listFlag({ description: 'Only these checks', helpValue: 'ID' }),
  runs: Flags.integer({
    description: 'Run exactly this many trials of each kind, instead of stopping once a verdict is settled',
    min: 1,
    max: MOST_RUNS,
    helpValue: 'N',
  }),
  'max-runs': Flags.integer({
    description: 'The most trials of each kind, such as with the file, before a verdict is left provisional',
    min: 1,
    max: MOST_RUNS,
    helpValue: 'N',
  }),
  concurrency: Flags.integer({
    description: 'Trials at a time [default: 4, or all that the workers take]',
    min: 1,
    max: MOST_AT_ONCE,
    helpValue: 'N',
  }),
  queue: Flags.string({ description: 'Hand trials to workers through this Redis', helpValue: 'redis://HOST:PORT' }),
  'queue-wait': Flags.integer({
    description: 'How long to go without Redis or a worker [default: 60]',
    min: 4,
    helpValue: 'SECONDS',
    dependsOn: ['queue'],
  }),
  seed: Flags.integer({ description: 'Fixes the padding and the order of tasks', min: 0, helpValue: 'N' }),
  resume: Flags.boolean({ description: 'Go on with the last unfinished run of this command' }),
  fresh: Flags.boolean({ description: 'Reuse no trial of an earlier run' }),
  ...agentFlags,
};

export function runOptionsOf(flags: Partial<Interfaces.InferredFlags<typeof runFlags>>): RunOptions {
  return {
    agents: flags.agent,
    model: flags.model,
    cases: flags.case,
    checks: flags.check,
    runs: flags.runs,
    maxRuns: flags['max-runs'],
    concurrency: flags.concurrency ?? 4,
    timeoutSeconds: flags.timeout && Math.min(flags.timeout, LONGEST_TIMEOUT_SECONDS),
    budget: flags.budget,
    maxCalls: flags['max-calls'],
    seed: flags.seed,
    dryRun: flags['dry-run'] ?? false,
    resume: flags.resume ?? false,
    fresh: flags.fresh ?? false,
    yes: flags.yes ?? false,
    sandbox: !flags['no-sandbox'],
    json: flags.json ?? false,
    queue:
      flags.queue === undefined
        ? undefined
        : { url: flags.queue, waitSeconds: flags['queue-wait'] ?? 60, mostAtOnce: flags.concurrency ?? MOST_AT_ONCE },
  };
}

export function valid<Value>(value: Value | undefined, problem: string): Promise<Value> {
  return value === undefined ? Promise.reject(new Errors.CLIError(problem)) : Promise.resolve(value);
}
