import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Action } from '../evidence/actions.js';
import type { AgentConfig } from '../suite/types.js';
import { readCommandLine } from './command-line.js';
import { readLeftFile } from './home-files.js';
import { parseJsonLines } from './json-lines.js';
import { type Finished, runAgentProcess } from './process.js';
import { addUsage, describeExit, noUsage, ownFailure, replyOf } from './reply.js';
import { configuredVariables, endpointsIn, redactorFor, settingsHash } from './settings.js';
import type { Agent, Ending, Transcript } from './types.js';

const TRANSIENT_OUTAGE = 75;
const FATAL_OUTAGE = 77;

interface CommandAgentOptions {
  key: string;
  config: AgentConfig;
  root: string;
  simulated?: boolean;
}

/** Any program as an agent: the prompt on stdin, the answer on stdout. */
export function commandAgent({ key, config, root, simulated = false }: CommandAgentOptions): Agent {
  const words = [...(config.command ?? []), ...config.args];
  const env = { ...configuredVariables(config), ...(config.model && { AGENTS_BENCH_MODEL: config.model }) };
  const commandLine = readCommandLine(key, words, root, config.env.PATH);
  const { redact } = redactorFor(config);
  return {
    identity: {
      key,
      kind: 'command',
      version: null,
      model: config.model ?? null,
      simulated,
      billing: 'unknown',
      reportsCost: config.events ?? false,
      settingsHash: settingsHash([words, env, config.events ?? false, commandLine.fingerprint]),
    },
    takesHistory: false,
    redact,
    async call(workspace, { prompt, cwd, timeoutMs, trialNumber, reach, signal }) {
      const eventsFile = `events-${randomUUID()}.jsonl`;
      if (config.events) writeFileSync(join(workspace.exchange.outside, eventsFile), '');
      const finished = await runAgentProcess(workspace, {
        ...(await commandLine.placeIn(workspace, cwd)),
        cwd,
        env: {
          ...env,
          AGENTS_BENCH_TRIAL: String(trialNumber),
          ...(config.events && { AGENTS_BENCH_EVENTS: join(workspace.exchange.inside, eventsFile) }),
        },
        stdin: prompt,
        timeoutMs,
        signal,
        network: { reach, provider: endpointsIn(env) },
      });
      const events = config.events ? await readLeftFile(workspace.exchange.outside, eventsFile) : undefined;
      const ending = endingOf(finished);
      const told = readEvents(events);
      const answer = ending.kind === 'completed' ? finished.stdout : '';
      const transcript = { ...told, ending, answer, model: told.model ?? config.model ?? null };
      return replyOf(transcript, finished, { root: workspace.root, cwd, redact });
    },
  };
}

function endingOf(finished: Finished): Ending {
  const code = finished.endedBy ? null : finished.code;
  if (code === 0) return { kind: 'completed' };
  if (code === TRANSIENT_OUTAGE) return { kind: 'outage', cause: 'provider', detail: describeExit(finished) };
  if (code === FATAL_OUTAGE) return { kind: 'outage', cause: 'auth', detail: describeExit(finished) };
  return ownFailure(finished);
}

function readEvents(text: string | undefined): Pick<Transcript, 'actions' | 'usage' | 'model'> {
  const actions: Action[] = [];
  const usage = noUsage();
  let model: string | null = null;
  for (const event of parseJsonLines<Record<string, unknown>>(text ?? '')) {
    if (typeof event.command === 'string') actions.push({ kind: 'command', command: event.command });
    if (typeof event.read === 'string') actions.push({ kind: 'read', path: event.read });
    if (typeof event.edit === 'string') actions.push({ kind: 'edit', path: event.edit });
    if (typeof event.tool === 'string') actions.push({ kind: 'tool', name: event.tool });
    if (typeof event.model === 'string') model = event.model;
    if (event.usage) addUsage(usage, event.usage);
    usage.firstInput ??= usage.input ?? undefined;
  }
  return { actions: text === undefined ? null : actions, usage, model };
}
