import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentConfig } from '../suite/types.js';
import type { Mount, SandboxKind, Workspace } from '../workspace/types.js';
import type { Adapter, Connection, StoredConversation } from './adapters/types.js';
import { follow } from './follow.js';
import { Conversations } from './history.js';
import { findHomeFiles, writeHomeFiles } from './home-files.js';
import { mountProgram } from './install.js';
import { parseJsonObject } from './json-lines.js';
import { guardOwnEdits } from './own-edits.js';
import { runAgentProcess } from './process.js';
import { secretsIn } from './redact.js';
import { replyOf } from './reply.js';
import { configuredVariables, endpointsIn, redactorFor, settingsHash, withoutProvider } from './settings.js';
import type { Agent, AgentCall, AgentReply } from './types.js';

export interface InstalledCli {
  key: string;
  adapter: Adapter;
  /** Its real path. */
  program: string;
  version: string | null;
  config: AgentConfig;
  root: string;
  sandbox: SandboxKind;
}

/** An agent CLI that we have an adapter for. */
export function cliAgent(cli: InstalledCli, connection: Connection): Agent {
  const { key, adapter, config, root } = cli;
  const env = { ...configuredVariables(config), ...connection.env };
  const args = [...config.args, ...(connection.args ?? [])];
  const redactor = redactorFor(config, connection.env, connection.settings);
  const learnLogins = (): void => redactor.add(secretsIn(Object.values(connection.logins ?? {}).map(readLogin)));
  learnLogins();

  async function run(workspace: Workspace, call: AgentCall, fork?: StoredConversation): Promise<AgentReply> {
    const { prompt, cwd, timeoutMs, signal, reach } = call;
    const home = workspace.home.inside;
    const ownSandbox = cli.sandbox === 'none';
    const start = adapter.start({
      prompt,
      connection,
      args,
      ownSandbox,
      root: workspace.root,
      home,
      cwd: join(workspace.root, cwd ?? '.'),
      fork,
    });
    await writeHomeFiles(workspace.home.outside, { ...start.files, ...(fork && { [fork.path]: fork.text }) });
    const token = await connection.borrowToken?.(cli.program);
    redactor.add(secretsIn(token?.env));
    const program = mountProgram(cli.program, root, workspace);
    const undoOwnEdits = await guardOwnEdits(workspace, adapter);
    const began = Date.now();
    const watcher = follow(adapter, timeoutMs);
    const finished = await runAgentProcess(
      workspace,
      {
        argv: [program.path, ...start.args],
        cwd,
        env: { ...start.env, ...env, ...token?.env },
        stdin: start.stdin,
        timeoutMs,
        signal,
        network: { reach, provider: [...connection.hosts, ...endpointsIn(env)] },
        mounts: [...program.mounts, ...userMounts(connection, workspace)],
      },
      watcher,
    );
    await undoOwnEdits();
    const records = adapter.records ? await findHomeFiles(workspace.home.outside, adapter.records) : [];
    for (const { path, text } of records) watcher.stdout(path.endsWith('.json') ? text.replaceAll('\n', ' ') : text);
    learnLogins();
    const transcript = watcher.transcript(finished);
    transcript.model ??= connection.model;
    const { ending } = transcript;
    // A token that ran out during the call is no failed login: the next call borrows a new one.
    const ranOut = token && token.expiresAt > began && token.expiresAt < Date.now();
    if (ranOut && ending.kind === 'outage' && ending.cause === 'auth') ending.cause = 'provider';
    return replyOf(transcript, finished, { root: workspace.root, cwd, redact: redactor.redact });
  }

  const rehearsal = (url: string): Agent =>
    cliAgent(
      { ...cli, config: withoutProvider(config, Object.keys(connection.env)) },
      adapter.connectToStandIn(url, connection, config.args),
    );
  const conversations = adapter.conversation && new Conversations(adapter.conversation, rehearsal);

  return {
    identity: {
      key,
      kind: adapter.program,
      version: cli.version,
      model: connection.model,
      simulated: false,
      billing: connection.billing,
      reportsCost: adapter.reportsCost,
      settingsHash: settingsHash([args, env, connection.settings]),
    },
    takesHistory: conversations !== undefined,
    redact: redactor.redact,
    rehearsal,
    fixes: adapter.fixes,
    obstacle: connection.obstacle?.message,
    async call(workspace, call) {
      const [first, ...rest] = call.history ?? [];
      if (!first) return run(workspace, call);
      if (!conversations) throw new Error(`${key} takes no history`);
      const conversation = await conversations.make(workspace, call, [first, ...rest]);
      return 'failed' in conversation ? conversation.failed : run(workspace, call, conversation.stored);
    },
  };
}

function userMounts({ logins = {}, unpacked = {}, readable = [] }: Connection, { home }: Workspace): Mount[] {
  const inHome = (sources: Record<string, string>, writable: boolean): Mount[] =>
    Object.entries(sources).map(([path, source]) => ({ source, target: join(home.inside, path), writable }));
  return [...inHome(logins, true), ...inHome(unpacked, false), ...readable.map((source) => ({ source }))];
}

/** Another trial may be rewriting it this instant; its secrets are then learnt when that one ends. */
function readLogin(file: string): unknown {
  try {
    return parseJsonObject(readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
}
