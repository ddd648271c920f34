// What a run of a real agent CLI costs, against the same calls made bare. The model is the stand-in, which answers at once.
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import pLimit from 'p-limit';
import { codex } from '../../dist/agents/adapters/codex.js';
import { writeHomeFiles } from '../../dist/agents/home-files.js';
import { inTurn, startStandIn } from '../../dist/agents/stand-in/server.js';
import { installCli } from '../real/support/clis.js';
import { figure, seconds, times } from './figures.js';
import { entryPoint, medianOf } from './process.js';
import { makeRepo } from './repos.js';

const CALLS = 24;
const CONCURRENCY = 4;
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);
const PROMPT = 'Add a note.';
const STEPS = [{ shell: 'echo "// A note." >>src/0/0.js' }, { text: 'Done.' }];
const FILES = {
  'AGENTS.md': '- Write each note as a comment.\n',
  '.agents-bench/cases/all.yaml': JSON.stringify({
    id: 'note',
    prompt: PROMPT,
    checks: [{ id: 'comment', rule: 'Write each note as a comment.', in: 'code', must: '// A note.' }],
  }),
};

if (process.argv[2] === '--offline') await measure();
else await restartOffline();

/** Runs this script again with an empty environment, in a network that has only its own loopback. */
async function restartOffline() {
  const PATH = [await installCli('codex'), dirname(process.execPath), '/usr/local/bin:/usr/bin:/bin'].join(':');
  const offline = ['--dev-bind', '/', '/', '--unshare-net', '--die-with-parent'];
  const { exitCode } = await execa('bwrap', [...offline, process.execPath, process.argv[1], '--offline'], {
    env: { PATH, TMPDIR: tmpdir(), BENCH_ROUNDS: String(ROUNDS) },
    extendEnv: false,
    stdio: 'inherit',
    reject: false,
  });
  process.exitCode = exitCode ?? 1;
}

async function measure() {
  const folder = mkdtempSync(join(tmpdir(), 'bench-codex-'));
  const standIn = await startStandIn(inTurn(STEPS));
  try {
    const root = makeRepo(join(folder, 'repo'), { tracked: 5000, ignored: 12_000, files: FILES });
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const homes = join(folder, `homes-${round}`);
      mkdirSync(homes);
      rounds.push([
        await time(() => callThroughBench(root, homes, standIn)),
        await time(() => callBare(root, homes, standIn)),
      ]);
      await execa('git', ['checkout', '--quiet', '.'], { cwd: root });
      rmSync(join(root, '.agents-bench/reports'), { recursive: true });
    }
    const [ours, bare] = [0, 1].map((index) => medianOf(rounds.map((round) => round[index])));
    console.log(`Codex and the stand-in model, ${CONCURRENCY} calls at a time. Each call edits a file and answers.`);
    console.log(`The two in turn: medians of ${ROUNDS} rounds (BENCH_ROUNDS sets that).`);
    figure(`${CALLS} calls, 5,000 tracked and 12,000 ignored files`, ours.wall, {
      format: seconds,
      baseline: seconds(bare.wall),
    });
    figure('  CPU time', ours.cpu, { format: seconds, baseline: seconds(bare.cpu) });
    figure(`  Slower than bare, at a load of ${loadavg()[0].toFixed(1)}`, ours.wall / bare.wall, {
      format: times,
      atMost: 2,
    });
  } finally {
    await standIn.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

async function time(work) {
  // Neither side pays for what the other left to be written to the disk.
  await execa('sync');
  const [began, cpuBefore] = [performance.now(), cpuOfChildren()];
  await work();
  return { wall: (performance.now() - began) / 1000, cpu: cpuOfChildren() - cpuBefore };
}

/** Linux counts the user and system time of ended children in hundredths of a second. */
function cpuOfChildren() {
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(' ').slice(15, 17).map(Number);
  return (user + system) / 100;
}

/** The whole command, with its snapshot, free rehearsals, sandboxes, grading, reports and clean-up. */
async function callThroughBench(root, HOME, standIn) {
  const args = ['compliance', '--agent', 'codex', '--runs', CALLS / 2, '--concurrency', CONCURRENCY, '--json'];
  const env = { HOME, OPENAI_BASE_URL: `${standIn.url}/v1`, OPENAI_API_KEY: 'dummy-key-0123456789' };
  const { stdout } = await execa(process.execPath, [entryPoint, ...args.map(String)], {
    cwd: root,
    env,
    stdin: 'ignore',
  });
  const { calls, results } = JSON.parse(stdout);
  const [{ present, hidden }] = results;
  if (calls !== CALLS || present.passed + hidden.passed !== CALLS) throw new Error(`Trials went wrong:\n${stdout}`);
}

/** Each call has a trial's arguments, settings and empty HOME, but runs in the checkout itself. */
function callBare(root, homes, standIn) {
  const connection = codex.connectToStandIn(standIn.url, { model: null }, []);
  const { args, stdin, env, files } = codex.start({ prompt: PROMPT, connection, args: connection.args, root });
  const call = async () => {
    const HOME = mkdtempSync(join(homes, 'home-'));
    await writeHomeFiles(HOME, files);
    const { stdout } = await execa('codex', args, {
      cwd: root,
      input: stdin,
      env: { ...env, ...connection.env, HOME },
    });
    if (!stdout.includes('"exit_code":0') || !stdout.includes('Done.'))
      throw new Error(`A call went wrong:\n${stdout}`);
  };
  const limit = pLimit(CONCURRENCY);
  return Promise.all(Array.from({ length: CALLS }, () => limit(call)));
}
