// Makes the calls of a JSON file straight through `Agent.call`, and prints each reply with the changes that it left.
// A call's `forks` is the index of an earlier one that recorded or compacted a session.
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { resolveAgents } from '../../../dist/agents/resolve.js';
import { compactSession, recordSession, rehearseCompaction } from '../../../dist/agents/sessions.js';
import { findInstructions } from '../../../dist/instructions/find.js';
import { loadConfig } from '../../../dist/suite/config.js';
import { detectSandbox } from '../../../dist/workspace/sandbox.js';
import { takeSnapshot } from '../../../dist/workspace/snapshot.js';
import { openWorkspaces } from '../../../dist/workspace/workspaces.js';

const { agent: name, calls, sandbox = await detectSandbox() } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const root = process.cwd();
const { files } = await findInstructions(root);
const [agent] = await resolveAgents({ names: [name], config: await loadConfig(root), root, sandbox });
const scratch = mkdtempSync(join(tmpdir(), 'bench-test-'));
const snapshot = await takeSnapshot({
  root,
  into: join(scratch, 's'),
  instructionPaths: files.map(({ path }) => path),
});
const workspaces = await openWorkspaces({ snapshot, root, sandbox, share: [], network: [] });
const replies = [];
const sessions = [];
try {
  for (const { hidden, keepHomeIn, records, compacts, forks, ...given } of calls) {
    const workspace = await workspaces.open({ arm: { name: 'arm', files: hidden ? [] : files } });
    const began = Date.now();
    const call = { timeoutMs: 120_000, trialNumber: 0, reach: 'internet', fork: sessions[forks], ...given };
    const { reply, session } = await perform(workspace, call, { records, compacts });
    // A session may have crossed a queue.
    sessions.push(session && JSON.parse(JSON.stringify(session)));
    replies.push({ ...reply, root: workspace.root, ms: Date.now() - began, changes: await workspace.changes() });
    if (keepHomeIn)
      cpSync(workspace.home.outside, keepHomeIn, { recursive: true, filter: (path) => !path.endsWith('.cache') });
    // While this workspace is open, a fork without a sandbox gets another path.
    if (!records) await workspace.close();
  }
} finally {
  await workspaces.close();
  rmSync(scratch, { recursive: true });
}
console.log(JSON.stringify({ identity: agent.identity, replies }));

/** `records` holds scripted turns. `compacts` is true for the real model's summary, or else the summary's text. */
async function perform(workspace, call, { records, compacts }) {
  if (compacts === true) return compactSession(agent, workspace, call);
  if (!records && !compacts) return { reply: await agent.call(workspace, call) };
  const { fork } = call;
  const turns = JSON.parse(JSON.stringify(records ?? []).replaceAll('$ROOT', workspace.root));
  const recording = await (records
    ? recordSession(agent, workspace, turns, { fork })
    : rehearseCompaction(agent, workspace, { fork, summary: compacts }));
  return { reply: recording.replies.at(-1), session: recording.session };
}
