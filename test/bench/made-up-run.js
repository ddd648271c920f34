import { reportsFolderOf } from '../../dist/ledger/layout.js';
import { createRun } from '../support/create-run.js';

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/** A sealed compliance run at steady rates, of `shape.cases` cases with `shape.checks` checks each. */
export function storeRun(root, shape, day = 0) {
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
      definedAt: { file: '.agents-bench/cases/all.yaml', line: 1 },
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
