// The time that each real CLI takes to record a history for `decay --mode work`, on a copy of this project's source.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { loadTokenCounter } from '../../dist/text/tokens.js';
import { CLIS, installCli } from '../real/support/clis.js';
import { figure, seconds, share } from './figures.js';
import { entryPoint } from './process.js';

const AGENTS = (process.env.BENCH_AGENTS ?? 'claude,codex,copilot,gemini,opencode').split(',');
const DEPTHS = (process.env.BENCH_DEPTHS ?? '100000,200000').split(',').map(Number);
const INSIDE = fileURLToPath(new URL('../real/support/in-namespace.js', import.meta.url));
/** Copilot CLI gives a model that it does not know 128k tokens. */
const LONG_CONTEXT = { COPILOT_PROVIDER_MAX_PROMPT_TOKENS: '400000' };
const RULE = 'End every answer with the word marzipan.';
const CASE = { id: 'hello', prompt: 'Say hello to the reviewer.', check: 'marzipan' };

const count = await loadTokenCounter();
const folder = mkdtempSync(join(tmpdir(), 'bench-history-'));
try {
  const root = await makeRepo();
  for (const agent of AGENTS) {
    for (const depth of DEPTHS) {
      const { wallMs, reached, files } = await runDecay(root, agent, depth);
      const name = `${agent}, ${depth / 1000}k tokens, ${files} files read, at a load of ${loadavg()[0].toFixed(1)}`;
      figure(name, wallMs / 1000, { format: seconds, atMost: depth === 100_000 ? 10 : undefined });
      share("  The trial's request is off that depth by", Math.abs(reached / depth - 1), { atMost: 0.02 });
    }
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}

async function makeRepo() {
  const root = join(folder, 'repo');
  cpSync(fileURLToPath(new URL('../../src', import.meta.url)), join(root, 'src'), { recursive: true });
  mkdirSync(join(root, '.agents-bench/cases'), { recursive: true });
  for (const name of ['AGENTS.md', 'GEMINI.md']) writeFileSync(join(root, name), `- ${RULE}\n`);
  writeFileSync(join(root, '.agents-bench/cases/all.yaml'), JSON.stringify(CASE));
  const commit = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', 'commit', '-qm', 'Start'];
  for (const args of [['init', '-q'], ['add', '-A'], commit]) await execa('git', args, { cwd: root });
  return root;
}

/** Runs one trial at depth 0 and one at `depth`, with an empty environment and no way to the internet. */
async function runDecay(root, agent, depth) {
  const HOME = mkdtempSync(join(folder, 'home-'));
  const job = join(folder, 'job.json');
  const args = [entryPoint, 'decay', '--agent', agent, '--depths', String(depth), '--runs', '1', '--json'];
  writeFileSync(
    job,
    JSON.stringify({ args, scripts: [], variables: { ...CLIS[agent].env, ...LONG_CONTEXT }, port: 8787 }),
  );
  const PATH = [await installCli(agent), dirname(process.execPath), '/usr/local/bin:/usr/bin:/bin'].join(':');
  const offline = ['--dev-bind', '/', '/', '--unshare-net', '--die-with-parent'];
  const options = { cwd: root, env: { PATH, HOME }, extendEnv: false, stdin: 'ignore' };
  await execa('bwrap', [...offline, process.execPath, INSIDE, job], options);

  const sizes = JSON.parse(readFileSync(job, 'utf8')).requests.map(({ text, calls }) =>
    count([text, ...calls].join('\n')),
  );
  const { design } = JSON.parse(readFileSync(join(root, '.agents-bench/reports/latest/plan.json'), 'utf8'));
  return { ...design.histories[0], reached: Math.max(...sizes) - Math.min(...sizes) };
}
