import { join } from 'node:path';
import type { AgentConfig } from '../suite/types.js';
import type { Mount, SandboxKind, Workspace } from '../workspace/types.js';
import type { Adapter, Connection, StoredConversation } from './adapters/types.js';
import { follow } from './follow.js';
import { Conversations } from './history.js';
import { writeHomeFiles } from './home-files.js';
import { mountProgram } from './install.js';
import { parseJsonObject } from './json-lines.js';
import { guardOwnEdits } from './own-edits.js';
import { runAgentProcess } from './process.js';
import { secretsIn } from './redact.js';
import { replyOf } from './reply.js';
import { configuredVariables, endpointsIn, redactorFor, settingsHash, withoutProvider } from './settings.js';
import { transcriptOf } from './stored-work.js';
import type { Agent, AgentCall, AgentReply } from './types.js';

/**
 * These flags are dropped from the user's arguments, because evidence comes from the conversation that a CLI stores.
 */
const STORES_NOTHING = ['--no-session-persistence', '--ephemeral'];

export interface InstalledCli {
  key: string;
  adapter: Adapter;
  program: string;
  version: string | null;
  config: AgentConfig;
  root: string;
  sandbox: SandboxKind;
}

export function cliAgent(cli: InstalledCli, connection: Connection): Agent {
  const { key, adapter, config, root } = cli;
  const env = { ...configuredVariables(config), ...connection.env };
  const args = [...config.args, ...(connection.args ?? [])].filter((arg) => !STORES_NOTHING.includes(arg));
  const redactor = redactorFor(config, connection.env, connection.settings);

  async function run(workspace: Workspace, call: AgentCall, fork?: StoredConversation): Promise<AgentReply> {
    const { prompt, cwd, timeoutMs, signal, reach } = call;
    const home = workspace.home.inside;
    const ownSandbox = cli.sandbox === 'none';
    const start = adapter.start({
      prompt,
      maxCost: call.maxCost,
      connection,
      args,
      ownSandbox,
      root: workspace.root,
      home,
      temp: workspace.temp.inside,
      cwd: join(workspace.root, cwd ?? '.'),
      fork,
    });
    const token = await connection.borrowToken?.();
    if (token) redactor.add([token.value, ...secretsIn(Object.values(token.files ?? {}).map(parseJsonObject))]);
    const files = { ...connection.files, ...start.files, ...token?.files, ...(fork && { [fork.path]: fork.text }) };
    await writeHomeFiles(workspace.home.outside, files);
    const program = mountProgram(cli.program, root, workspace);
    const undoOwnEdits = await guardOwnEdits(workspace, adapter);
    const before = await adapter.readStored(workspace.home.outside);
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
    const transcript = transcriptOf(
      watcher.summarize(finished),
      await adapter.readStored(workspace.home.outside),
      before,
    );
    transcript.model ??= connection.model;
    const { ending } = transcript;
    if (token && ending.kind === 'outage' && ending.cause === 'auth') {
      // A token can expire during a call, or be revoked by a refresh. With a newer one, a retry will work.
      const newest = await connection.borrowToken?.();
      if (newest && newest.value !== token.value) ending.cause = 'provider';
    }
    return replyOf(transcript, finished, { root: workspace.root, cwd, redact: redactor.redact });
  }

  const rehearsal = (url: string): Agent =>
    cliAgent(
      { ...cli, config: withoutProvider(config, Object.keys(connection.env)) },
      adapter.connectToStandIn(url, connection, config.args),
    );
  const conversations = adapter.history && new Conversations(adapter.history, rehearsal);

  return {
    identity: {
      key,
      kind: adapter.program,
      version: cli.version,
      model: connection.model,
      effort: connection.effort,
      simulated: false,
      billing: connection.billing,
      reportsCost: adapter.reportsCost,
      settingsHash: settingsHash([args, env, connection.settings, connection.files]),
    },
    takesHistory: conversations !== undefined,
    capsCost: adapter.capsCost,
    redact: redactor.redact,
    rehearsal,
    hasOwnDefaults: adapter.hasOwnDefaults,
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

function userMounts({ unpacked = {}, readable = [] }: Connection, { home }: Workspace): Mount[] {
  return [
    ...Object.entries(unpacked).map(([path, source]) => ({ source, target: join(home.inside, path) })),
    ...readable.map((source) => ({ source })),
  ];
}
