import { join } from 'node:path';
import type { Ending } from '../evidence/transcript.js';
import type { AgentConfig } from '../suite/types.js';
import { parseJsonObject } from '../text/json-lines.js';
import type { Mount, SandboxKind, Workspace } from '../workspace/types.js';
import type { Adapter, Connection } from './adapters/types.js';
import { follow } from './follow.js';
import { HistorySessions } from './history.js';
import { writeHomeFiles } from './home-files.js';
import { mountProgram } from './install.js';
import type { AccessToken } from './logins/lender.js';
import { outageFrom } from './outage.js';
import { guardOwnEdits } from './own-edits.js';
import { runAgentProcess } from './process.js';
import { redacted, secretsIn } from './redact.js';
import { noUsage, replyOf, withOutage } from './reply.js';
import { homeFilesOf, NoConversation, readSession, relocated, saveSession } from './session-files.js';
import { configuredVariables, endpointsIn, redactorFor, settingsHash, withoutProvider } from './settings.js';
import { transcriptOf } from './stored-work.js';
import type { Agent, AgentCall, AgentReply, CompactionCall, Session } from './types.js';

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
  const { extend, canCompact } = adapter.sessions && 'files' in adapter.sessions ? adapter.sessions : {};
  const redactor = redactorFor(config, connection.env, connection.settings);

  async function run(workspace: Workspace, call: AgentCall, compacts = false): Promise<AgentReply> {
    const { prompt, cwd, timeoutMs, signal, reach, fork, earlier } = call;
    const resume = earlier?.length ? await readSession(adapter, workspace) : fork && relocated(fork, workspace);
    if (earlier?.length && !resume) throw new NoConversation(key);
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
      resume,
      compacts,
    });
    const token = await connection.borrowToken?.();
    if (token) redactor.add([token.value, ...secretsIn(Object.values(token.files ?? {}).map(parseJsonObject))]);
    const stored = resume && (await homeFilesOf(adapter, resume));
    const files = { ...stored, ...connection.files, ...start.files, ...token?.files };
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
    const stream = watcher.summarize(finished);
    const usage = resume && adapter.streamsRunningTotals ? noUsage() : stream.usage;
    const told = transcriptOf({ ...stream, usage }, await adapter.readStored(workspace.home.outside), before);
    const transcript = {
      ...told,
      model: told.model ?? connection.model,
      ending: await unlessRenewed(told.ending, token),
    };
    return replyOf(transcript, finished, { root: workspace.root, cwd, redact: redactor.redact });
  }

  /** A token can expire during a call, or be revoked by a refresh. With a newer one, a retry will work. */
  async function unlessRenewed(ending: Ending, token: AccessToken | undefined): Promise<Ending> {
    if (!token || ending.kind !== 'outage' || ending.cause !== 'auth') return ending;
    const newest = await connection.borrowToken?.();
    return newest && newest.value !== token.value ? { ...ending, cause: 'provider' } : ending;
  }

  const rehearsal = (url: string): Agent =>
    cliAgent(
      { ...cli, config: withoutProvider(config, Object.keys(connection.env)) },
      adapter.connectToStandIn(url, connection, config.args),
    );

  async function save(workspace: Workspace): Promise<Session | undefined> {
    const session = await saveSession(adapter, workspace);
    return session && { ...session, files: redacted(session.files, redactor) };
  }

  async function compact(workspace: Workspace, call: CompactionCall): Promise<AgentReply> {
    return compactionOf(await run(workspace, { ...call, prompt: '', trialNumber: 0, reach: 'provider' }, true));
  }

  const agent: Agent = {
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
    takesHistory: extend !== undefined,
    sessions: adapter.sessions && { save, compact: canCompact ? compact : undefined },
    cannotSend: adapter.cannotSend,
    capsCost: adapter.capsCost,
    redact: redactor.redact,
    rehearsal,
    hasOwnDefaults: adapter.hasOwnDefaults,
    fixes: adapter.fixes,
    obstacle: connection.obstacle?.message,
    async call(workspace, call) {
      const [first, ...rest] = call.history ?? [];
      if (!first) return run(workspace, call);
      if (!histories) throw new Error(`${key} takes no history`);
      const made = await histories.make(workspace, call, [first, ...rest]);
      return 'failed' in made ? made.failed : run(workspace, { ...call, fork: made.session });
    },
  };
  const histories = extend && new HistorySessions(extend, agent);
  return agent;
}

/** The CLIs end a compaction in odd ways, so only the stored conversation can tell that it took place. */
function compactionOf(reply: AgentReply): AgentReply {
  const { ending, compacted, answer, actions } = reply.transcript;
  if (answer || actions?.length) {
    return withOutage(reply, { kind: 'outage', cause: 'setup', detail: 'It was told only to compact, but went on.' });
  }
  if (compacted) return { ...reply, transcript: { ...reply.transcript, ending: { kind: 'completed' } } };
  if (ending.kind === 'outage' && ending.cause !== 'setup') return reply;
  return withOutage(reply, outageFrom(`It did not compact. ${'detail' in ending ? ending.detail : ''}`.trim()));
}

function userMounts({ unpacked = {}, readable = [] }: Connection, { home }: Workspace): Mount[] {
  return [
    ...Object.entries(unpacked).map(([path, source]) => ({ source, target: join(home.inside, path) })),
    ...readable.map((source) => ({ source })),
  ];
}
