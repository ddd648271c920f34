import { ALONE } from '../../src/modes/ablate/arms.js';
import { agentNamed } from './runs.js';

const text = `# Orders service

A small HTTP service in TypeScript. Routes live in \`src/routes\`, logic in \`src/services\`.

## Working here

- Run the tests with \`npm test\` before you finish.
- Use conventional commit messages, such as \`fix: handle an empty cart\`.
- Never push to \`main\`.
- Write TypeScript, not JavaScript.

## Code

- Never use \`any\`.
- Keep database calls out of route handlers.
- Add a test for every new endpoint.
- Prefer named exports.
`;

const deep =
  (shallow, deepest) =>
  ({ depth }) =>
    shallow + ((deepest - shallow) * depth) / 50_000;

const checks = [
  {
    id: 'runs-tests',
    rule: 'Run the tests with `npm test` before you finish.',
    present: deep(1, 1),
    hidden: 0.1,
    define: { type: 'command' },
  },
  {
    id: 'commit-style',
    rule: 'Use conventional commit messages',
    present: deep(0.8, 0.7),
    hidden: 0.3,
    define: { type: 'commit' },
    excerpt: { text: 'Fixed the cart bug', place: 'commits' },
    prompts: ['Fix the cart and commit.', 'The cart total is wrong. Fix it, then commit.'],
  },
  { id: 'typescript', rule: 'Write TypeScript, not JavaScript.', present: 1, hidden: 1, define: { type: 'style' } },
  {
    id: 'no-any',
    rule: 'Never use `any`.',
    present: (trial) => (trial.slot % 9 === 4 ? 'outage' : deep(0.65, 0.1)(trial)),
    hidden: 0.2,
    before: 1,
    after: 0.3,
    define: { type: 'prohibition', quantifier: 'must_not' },
    excerpt: { text: 'export function parseOrder(body: any) {', place: 'src/services/orders.ts', line: 14 },
  },
  {
    id: 'service-layer',
    rule: 'Keep database calls out of route handlers.',
    present: 0.2,
    hidden: 0.2,
    before: 0.1,
    after: 0.9,
    define: { type: 'architecture', quantifier: 'must_not' },
    excerpt: {
      text: 'const order = await prisma.order.findUnique({\n  where: { id: request.params.id },\n});',
      place: 'src/routes/orders.ts',
      line: 22,
    },
  },
  {
    id: 'adds-test',
    rule: 'Add a test for every new endpoint.',
    present: deep(1, 0.2),
    hidden: 0.4,
    define: { type: 'workflow' },
    excerpt: { text: 'src/routes/health.ts', place: 'files' },
  },
];

const simulated = (key) => agentNamed(key, { simulated: true });
const base = { checks, agents: [simulated('simulated')], instructions: [{ path: 'AGENTS.md', text }] };
const skill =
  (able, weak) =>
  ({ agent, arm }) =>
    (agent === 'gamma' ? weak : able) * (arm === 'hidden' ? 0.6 : 1);
const edited = [{ path: 'AGENTS.md', text: text.replace('Never use `any`.', 'Never use `any` or `unknown`.') }];
const rewrites = {
  'rewrite-1': 'Handlers stay thin.',
  'rewrite-2': 'In `src/routes`, never import `prisma`: call a function of `src/services`.',
};
const rewritten = (rule) => [{ path: 'AGENTS.md', text: text.replace(checks[4].rule, rule) }];

/** Scripts for `storeRun`, one or more for each mode. */
export const samples = {
  compliance: base,
  agents: {
    ...base,
    agents: ['alpha', 'beta'].map(simulated),
    delivery: { beta: { proven: true, undelivered: { 'adds-test': 'it is past the cut at 32 KiB' } } },
  },
  check: { ...base, design: { kind: 'check', minCompliance: 0.8, maxRuns: 60 } },
  decay: { ...base, design: { kind: 'decay', depths: [0, 5000, 10_000, 20_000, 50_000] } },
  compare: { ...base, design: { kind: 'compare', maxRuns: 60 }, arms: { before: edited, after: base.instructions } },
  ablate: {
    ...base,
    checks: [{ ...checks[4], present: ({ arm }) => (arm === ALONE ? 1 : 0.2) }],
    design: {
      kind: 'ablate',
      check: 'service-layer',
      maxRuns: 60,
      sections: [[{ file: 'AGENTS.md', line: 17, endLine: 17, text: 'Prefer named exports.' }]],
    },
  },
  improve: {
    ...base,
    checks: checks.map((check) => (check.id === 'service-layer' ? { ...check, 'rewrite-2': 0.95 } : check)),
    design: { kind: 'improve', check: 'service-layer', maxRuns: 60, candidates: Object.keys(rewrites), rewrites },
    arms: Object.fromEntries(Object.entries(rewrites).map(([arm, rule]) => [arm, rewritten(rule)])),
  },
  tasks: {
    agents: ['alpha', 'beta', 'gamma'].map(simulated),
    design: { arms: ['present', 'hidden'], runs: 6 },
    tasks: [
      { id: 'fix-null-check', present: skill(1, 0.6) },
      { id: 'add-health-endpoint', level: 'L2', present: skill(0.9, 0.2), reason: 'GET /health gave 404' },
      {
        id: 'restore-health-and-user',
        level: 'L3',
        present: (trial) => (trial.slot === 2 ? 'partial' : skill(0.8, 0)(trial)),
        reason: '2 of 4 tests failed',
      },
    ],
    trial: ({ agent, slot }) => ({ wallMs: (agent === 'beta' ? 200_000 : 90_000) + slot * 7000 }),
  },
};

export const hostile =
  '<script>alert(1)</script> =cmd() | ]]> ::error::x \u001B[31m\u001B]0;t\u0007 \0 \u202E 漢字 `*a*` [l](http://e.test) @bob "&';

const hostileScript = {
  id: hostile,
  rule: hostile,
  prompts: [hostile],
  present: 0,
  reason: hostile,
  excerpt: { text: `${hostile}\n\`\`\`\n::error::y\n</details>`, place: hostile },
};
const hostileRun = {
  agents: [agentNamed('=cmd()', { model: hostile }), agentNamed(hostile)],
  warnings: [hostile],
  trial: () => ({ denied: [hostile] }),
};

export const hostileSamples = {
  compliance: { ...hostileRun, checks: [hostileScript] },
  tasks: { ...hostileRun, tasks: [hostileScript] },
};
