// Makes the calls of a JSON file straight through `Agent.call`, and prints each reply with the changes that it left.
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { resolveAgents } from '../../../dist/agents/resolve.js';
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
try {
  for (const { hidden, keepHomeIn, ...call } of calls) {
    const workspace = await workspaces.open({ arm: { name: 'arm', files: hidden ? [] : files } });
    const began = Date.now();
    const reply = await agent.call(workspace, { timeoutMs: 120_000, trialNumber: 0, reach: 'internet', ...call });
    replies.push({ ...reply, ms: Date.now() - began, changes: await workspace.changes() });
    if (keepHomeIn)
      cpSync(workspace.home.outside, keepHomeIn, { recursive: true, filter: (path) => !path.endsWith('.cache') });
    await workspace.close();
  }
} finally {
  await workspaces.close();
  rmSync(scratch, { recursive: true });
}
console.log(JSON.stringify({ identity: agent.identity, replies }));
