import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const entryPoint = fileURLToPath(new URL('../../bin/run.js', import.meta.url));
const peakReporter = fileURLToPath(new URL('report-peak.cjs', import.meta.url));

/**
 * Runs a Node script with an empty environment. Gives seconds on the clock, CPU seconds with its children's, and the
 * peak resident memory of its own process.
 */
export function timeNode(args, { cwd, home, node = process.execPath, env = {}, exitCodes = [0] }) {
  const folder = mkdtempSync(join(tmpdir(), 'bench-time-'));
  try {
    const script = `TIMEFORMAT='%R %U %S'; { time "$@" >"$0/out" 2>"$0/err" 3>"$0/peak"; } 2>&1`;
    const { stdout, status } = spawnSync('bash', ['-c', script, folder, node, '-r', peakReporter, ...args], {
      cwd,
      env: { PATH: `${dirname(node)}:/usr/local/bin:/usr/bin:/bin`, HOME: home, ...env },
      stdio: ['ignore', 'pipe', 'inherit'],
      encoding: 'utf8',
    });
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    if (!exitCodes.includes(status))
      throw new Error(`${args.join(' ')} exited ${status}:\n${read('err')}${read('out')}`);
    const [wall, user, system] = stdout.split(' ').map(Number);
    return { wall, cpu: user + system, megabytes: Number(read('peak')) / 1024, output: read('out') };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function medianOf(timings) {
  const median = (key) => timings.map((timing) => timing[key]).sort((a, b) => a - b)[timings.length >> 1];
  return { wall: median('wall'), cpu: median('cpu'), megabytes: median('megabytes') };
}
