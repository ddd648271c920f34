// How long `report` and `trend` take on stored runs, and how large the page grows.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { reportsFolderOf } from '../../dist/ledger/layout.js';
import { createRun } from '../../dist/ledger/writer.js';

const entryPoint = fileURLToPath(new URL('../../bin/run.js', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'bench-report-'));
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

try {
  const rows = [];
  for (const shape of [
    { cases: 5, checks: 2, runs: 20 },
    { cases: 20, checks: 4, runs: 250 },
    { cases: 1, checks: 10, runs: 5000 },
    { cases: 1000, checks: 1, runs: 5 },
  ]) {
    const root = mkdtempSync(join(folder, 'repo-'));
    const run = storeRun(root, shape);
    const work = `report: ${run.records.length} trials, ${shape.cases * shape.checks} checks`;
    rows.push({
      work,
      seconds: time(root, 'report').seconds,
      'target s': 3,
      'page MB': sizeOf(run.folder, 'summary.html'),
      'target MB': 5,
    });
  }
  for (const shape of [
    { cases: 4, checks: 1, runs: 5 },
    { cases: 5, checks: 4, runs: 20 },
  ]) {
    const root = mkdtempSync(join(folder, 'repo-'));
    for (let day = 0; day < 500; day++) storeRun(root, shape, day);
    const { seconds, output } = time(root, 'trend', '--json');
    const marked = new Set(JSON.parse(output).series.flatMap(({ drops }) => drops.map(({ to }) => to.run)));
    const work = `trend: 500 runs of ${2 * shape.cases * shape.runs} trials, ${shape.cases * shape.checks} checks`;
    rows.push({
      work,
      seconds,
      'target s': 2,
      'page MB': sizeOf(reportsFolderOf(root), 'trend.html'),
      'runs falsely marked': marked.size,
    });
  }
  console.log('Made-up trials at steady rates. The best of three whole processes; there is no baseline.');
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true, force: true });
}

function time(cwd, ...args) {
  let [best, output] = [Infinity, ''];
  for (let repeat = 0; repeat < 3; repeat++) {
    const start = performance.now();
    output = execFileSync(process.execPath, [entryPoint, ...args], {
      cwd,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      stdio: 'pipe',
    });
    best = Math.min(best, performance.now() - start);
  }
  return { seconds: Number((best / 1000).toFixed(2)), output };
}

function sizeOf(...path) {
  return Number((statSync(join(...path)).size / 1e6).toFixed(2));
}

function storeRun(root, shape, day = 0) {
  const plan = planOf(shape, new Date(Date.UTC(2026, 0, 1 + day)).toISOString());
  const writer = createRun(reportsFolderOf(root), plan);
  const excerpt = { text: 'export function parseOrder(body: any) {', place: 'src/orders.ts', line: 14 };
  for (const { id: subject, checks } of plan.cases) {
    for (const arm of ['present', 'hidden']) {
      for (let slot = 0; slot < shape.runs; slot++) {
        const results = checks.map(({ id }, index) => [
          id,
          random() < 0.9 - index / 15 ? { outcome: 'passed' } : { outcome: 'failed', excerpt },
        ]);
        writer.append({
          ...{
            type: 'trial',
            id: String(writer.run.records.length + 1),
            agent: 'made-up',
            subject,
            arm,
            depth: 0,
            slot,
          },
          ...{ attempt: 0, retried: false, number: slot, wording: 0, startedAt: plan.createdAt, wallMs: 61_000 },
          ...{ ending: { kind: 'completed' }, model: 'm', usage: { input: 9000, cached: 0, output: 400, cost: 0.1 } },
          ...{ calls: 1, cost: 0.1, results: Object.fromEntries(results), denied: [], conditions: 'c'.repeat(64) },
          files: { 'prompt.txt': 'a'.repeat(64), 'stdout.txt': 'b'.repeat(64), 'evidence.json': 'c'.repeat(64) },
        });
      }
    }
  }
  writer.seal();
  return writer.run;
}

function planOf(shape, createdAt) {
  const cases = Array.from({ length: shape.cases }, (_, index) => ({
    id: `case-${index}`,
    prompts: ['Add an endpoint.'],
    checks: Array.from({ length: shape.checks }, (_, place) => ({
      id: `check-${index}-${place}`,
      in: 'answer',
      quantifier: 'must',
      matcher: 'x',
    })),
  }));
  const rules = cases
    .flatMap(({ checks }) => checks)
    .map(({ id }, index) => {
      return [id, { file: 'AGENTS.md', line: index + 1, endLine: index + 1, text: `Always follow ${id}.`, tokens: 9 }];
    });
  return {
    ...{ format: 1, toolVersion: '0', createdAt, seed: 1, cases, tasks: [], arms: {}, delivery: {}, snapshots: {} },
    design: { kind: 'compliance', runs: shape.runs, maxRuns: 30 },
    agents: [{ key: 'made-up', version: null, model: null, simulated: true }],
    instructions: [{ path: 'AGENTS.md', text: rules.map(([, { text }]) => `- ${text}\n`).join('') }],
    rules: Object.fromEntries(rules),
    ...{ environment: { sandbox: 'none' }, drafted: false, warnings: [] },
  };
}
