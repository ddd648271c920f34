// What isolation costs, without the runner and the ledger: open a workspace, run an instant program, read its changes.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { detectSandbox } from '../../dist/workspace/sandbox.js';
import { takeSnapshot } from '../../dist/workspace/snapshot.js';
import { openWorkspaces } from '../../dist/workspace/workspaces.js';
import { makeRepo } from './repos.js';

const CONCURRENCY = 4;
const ARMS = [
  { name: 'present', files: [{ path: 'AGENTS.md', text: 'Run the tests with npm test.\n' }] },
  { name: 'hidden', files: [] },
];
const AGENTS = { answers: 'echo ok', edits: 'echo more >> src/0/0.js' };

const folder = mkdtempSync(join(tmpdir(), 'bench-workspace-'));
try {
  const sandboxes = [await detectSandbox().catch(() => []), 'none'].flat();
  const rows = [];
  for (const { name, tracked, ignored, trials, baseline, target } of [
    { name: 'tiny', tracked: 1, ignored: 0, trials: 200, baseline: 14.5, target: 1.4 },
    { name: 'large', tracked: 5000, ignored: 20_000, trials: 40, baseline: 25, target: 2.5 },
  ]) {
    const root = makeRepo(join(folder, name), { tracked, ignored });
    // Without overlays each worker copies the large repo, which measures the disk.
    for (const sandbox of sandboxes.filter((kind) => ignored === 0 || kind === 'bubblewrap')) {
      for (const [agent, command] of Object.entries(AGENTS)) {
        const goal = sandbox === 'none' ? {} : { 'promptfoo s': baseline, 'target s': target };
        rows.push({ repo: name, trials, sandbox, agent, ...(await measure(root, sandbox, command, trials)), ...goal });
      }
    }
  }
  console.log("Simulated agents. promptfoo's times are from an earlier run on 2 cores.");
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true, force: true });
}

async function measure(root, sandbox, command, trials) {
  const began = performance.now();
  const snapshot = await takeSnapshot({ root, into: mkdtempSync(join(folder, 'snapshot-')), instructionPaths: [] });
  const workspaces = await openWorkspaces({ snapshot, root, sandbox, share: ['node_modules'], network: [] });
  const ready = performance.now();
  let started = 0;
  const work = async () => {
    while (started < trials) {
      const workspace = await workspaces.open({ arm: ARMS[started++ % 2] });
      const { code } = await workspace.run({
        argv: ['sh', '-c', command],
        stdin: 'How do I run the tests?',
        stdoutFile: join(workspace.exchange.outside, 'out'),
        stderrFile: join(workspace.exchange.outside, 'err'),
        timeoutMs: 60_000,
        network: { reach: 'internet', provider: [] },
      });
      const { files } = await workspace.changes();
      if (code !== 0 || files.length !== (command === AGENTS.edits ? 1 : 0)) throw new Error('A trial went wrong.');
      await workspace.close();
    }
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, work));
  const done = performance.now();
  await workspaces.close();
  const round = (value) => Number(value.toFixed(2));
  return {
    'start s': round((ready - began) / 1000),
    'ms a trial': round((done - ready) / trials),
    'in all s': round((performance.now() - began) / 1000),
  };
}
