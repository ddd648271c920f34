import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Ending } from '../evidence/transcript.js';
import type { AgentConfig } from '../suite/types.js';
import { EventsFile, NO_EVENTS } from './command-events.js';
import { readCommandLine } from './command-line.js';
import { FATAL_OUTAGE, TRANSIENT_OUTAGE } from './outage.js';
import { type Finished, runAgentProcess } from './process.js';
import { describeExit, ownFailure, replyOf } from './reply.js';
import { configuredVariables, endpointsIn, redactorFor, settingsHash } from './settings.js';
import type { Agent } from './types.js';

interface CommandAgentOptions {
  key: string;
  config: AgentConfig;
  root: string;
  simulated?: boolean;
}

/** Makes an agent from any program, which gets the prompt on stdin and writes its answer to stdout. */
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
    async call(workspace, { prompt, cwd, timeoutMs, trialNumber, reach, signal, earlier = [] }) {
      const historyFile = `history-${randomUUID()}.json`;
      await writeFile(join(workspace.exchange.outside, historyFile), JSON.stringify(earlier), { flag: 'wx' });
      const eventsFile = `events-${randomUUID()}.jsonl`;
      const placed = await commandLine.placeIn(workspace, cwd);
      const events = config.events ? new EventsFile(workspace.exchange.outside, eventsFile) : undefined;
      const finished = await runAgentProcess(workspace, {
        ...placed,
        cwd,
        env: {
          ...env,
          AGENTS_BENCH_TRIAL: String(trialNumber),
          AGENTS_BENCH_TURN: String(earlier.length + 1),
          AGENTS_BENCH_HISTORY: join(workspace.exchange.inside, historyFile),
          ...(config.events && { AGENTS_BENCH_EVENTS: join(workspace.exchange.inside, eventsFile) }),
        },
        stdin: prompt,
        timeoutMs,
        signal,
        network: { reach, provider: endpointsIn(env) },
      }).finally(() => events?.stopWatching());
      const told = (await events?.read()) ?? NO_EVENTS;
      const ending = told.ending ?? endingOf(finished);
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
