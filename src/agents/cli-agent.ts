import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { AgentConfig } from '../suite/types.js';
import type { Mount, SandboxKind, Workspace } from '../workspace/types.js';
import type { Adapter, Connection, StartContext } from './adapters/types.js';
import { findHomeFiles, writeHomeFiles } from './home-files.js';
import { mountProgram } from './install.js';
import { parseJsonLines } from './json-lines.js';
import { runAgentProcess } from './process.js';
import { noProgress, transcriptOf, watch } from './progress.js';
import { secretsIn } from './redact.js';
import { replyOf } from './reply.js';
import { configuredVariables, endpointsIn, redactorFor, settingsHash } from './settings.js';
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

  async function run(workspace: Workspace, call: AgentCall, fork?: StartContext['fork']): Promise<AgentReply> {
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
    const progress = noProgress();
    const watcher = watch(adapter, progress);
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
        mounts: [...program.mounts, ...loginMounts(connection, workspace)],
      },
      watcher,
    );
    const records = adapter.records ? await findHomeFiles(workspace.home.outside, adapter.records) : [];
    for (const { path, text } of records) if (path !== fork?.path) watcher.stdout(text);
    learnLogins();
    const transcript = transcriptOf(progress, finished);
    transcript.model ??= connection.model;
    const { ending } = transcript;
    // The next call borrows a new token, so this one's end is no failed login.
    if (token && token.expiresAt < Date.now() && ending.kind === 'outage' && progress.produced)
      ending.cause = 'provider';
    return replyOf(transcript, finished, { root: workspace.root, cwd, redact: redactor.redact });
  }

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
    takesHistory: false,
    redact: redactor.redact,
    call: run,
  };
}

function loginMounts({ logins = {}, readable = [] }: Connection, { home }: Workspace): Mount[] {
  const shared = Object.entries(logins).map(([path, source]) => {
    mkdirSync(dirname(join(home.outside, path)), { recursive: true });
    return { source, target: join(home.inside, path), writable: true };
  });
  return [...shared, ...readable.map((source) => ({ source }))];
}

/** Another trial may be rewriting it this instant; its secrets are then learnt when that one ends. */
function readLogin(file: string): unknown {
  try {
    return parseJsonLines(readFileSync(file, 'utf8').replaceAll('\n', ' '));
  } catch {
    return undefined;
  }
}
