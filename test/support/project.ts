import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { cli } from './cli.js';
import { tempFolder, tempRepo } from './repo.js';

export const RULES = '# Rules\n\n- Run the tests with `npm test`.\n';
export const OBEDIENT = 'if grep -qs "npm test" AGENTS.md; then echo "npm test"; else echo "make check"; fi';
export const ONE_CASE = [
  { id: 'ask', prompt: 'How do I run the tests?', checks: [{ id: 'names', rule: 'Run the tests', must: 'npm test' }] },
];

/**
 * A repo with a shell script as its agent. The script has the prompt in `$prompt`, the trial's number in `$n`, a folder
 * that outlives trials in `$SHARED` (without a sandbox), and `cost USD` to report a price. Without `events` it can
 * report none, so its first call need not run alone.
 */
export function project({ agent = OBEDIENT, cases = ONE_CASE, files = {}, config = {}, events = true } = {}) {
  const shared = tempFolder();
  const script = [
    'prompt=$(cat); n=$AGENTS_BENCH_TRIAL',
    `SHARED='${shared}'; [ -d "$SHARED" ] && echo call >>"$SHARED/calls"`,
    'cost() { echo "{\\"usage\\":{\\"input\\":9,\\"output\\":2,\\"cost\\":$1}}" >>"$AGENTS_BENCH_EVENTS"; }',
    agent,
  ].join('\n');
  const root = tempRepo({
    'AGENTS.md': RULES,
    '.agents-bench/agent.sh': script,
    '.agents-bench/config.yaml': stringify({
      agent: 'mine',
      agents: { mine: { command: ['sh', '.agents-bench/agent.sh'], events } },
      ...config,
    }),
    ...(cases.length > 0 && { '.agents-bench/cases/all.yaml': stringify(cases) }),
    ...files,
  });
  const latest = () => realpathSync(join(root, '.agents-bench/reports/latest'));
  const linesOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : []);
  const start = (...args) => cli(root, [...args, '--no-sandbox', '--json']);
  const withSummary = (result) => ({ ...result, summary: result.stdout ? JSON.parse(result.stdout) : undefined });
  return {
    root,
    shared,
    latest,
    start,
    /** A command that calls agents. */
    run: async (...args) => withSummary(await start(...args)),
    /** One that does not. */
    read: async (...args) => withSummary(await cli(root, [...args, '--json'])),
    calls: () => linesOf(join(shared, 'calls')).length,
    records: () => linesOf(join(latest(), 'ledger.jsonl')).map((line) => JSON.parse(line)),
  };
}

/** Every byte and mode of a checkout, `.git` too, apart from the reports. */
export function fingerprint(root) {
  const entries = readdirSync(root, { recursive: true }).filter((path) => !path.startsWith('.agents-bench/reports'));
  return Object.fromEntries(
    entries.sort().map((path) => {
      const file = join(root, path);
      const stats = lstatSync(file);
      const content = stats.isFile() ? readFileSync(file) : stats.isSymbolicLink() ? readlinkSync(file) : '';
      return [path, `${stats.mode} ${createHash('sha256').update(content).digest('hex')}`];
    }),
  );
}
