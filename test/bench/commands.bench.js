// Every command as a whole process, on a usual suite and repo, and on ten times each. The agent is an instant stub that edits a file.
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { FIXED, SAMPLE, TASK_FOLDER } from '../../dist/self-test/sample.js';
import { storeRun } from './made-up-run.js';
import { entryPoint, timeNode } from './process.js';
import { makeRepo } from './repos.js';
import { STUB_AGENT, stubSuite } from './stub-suite.js';

const AGENT = `printf %s '${FIXED}' >add.js\n${STUB_AGENT}`;
const STUB = '--agent stub --max-calls 100000';

/** In this order: those that read a run find the one that `compliance` stored. */
const commandsFor = (evaluations) => ({
  '--help': '--help',
  completion: 'completion bash',
  rules: 'rules',
  'init --dry-run': 'init --dry-run',
  doctor: 'doctor --agent stub',
  'compliance --dry-run': `compliance --dry-run ${STUB}`,
  compliance: `compliance --runs 2 ${STUB}`,
  report: 'report',
  verify: 'verify',
  view: 'view',
  'check RUN': 'check latest',
  'report --regrade': 'report --regrade',
  trend: 'trend',
  check: `check --min-compliance 0.5 ${STUB}`,
  decay: `decay --runs 1 ${STUB}`,
  ablate: `ablate names-npm-0 --runs 2 ${STUB}`,
  improve: `improve names-npm-0 --try=Test. --runs 2 ${STUB}`,
  compare: `compare HEAD --runs 2 ${STUB}`,
  tasks: `tasks --runs 2 ${STUB}`,
  'score --run': 'score --run latest --no-rate',
  'score FILES': `score ${evaluations.join(' ')}`,
});

const folder = mkdtempSync(join(tmpdir(), 'bench-commands-'));
try {
  console.log(
    'Suite: 30 rules, 4 cases, 1 task, 2 evaluations, 10 earlier runs. Repo: 500 tracked and 2,000 ignored files.',
  );
  console.log('Ten times the suite is also ten times the trials, so CPU growth of up to 10 is in proportion.');
  console.log(`Simulated agent, in the sandbox. One run each; there is no baseline. Load: ${loadavg()[0].toFixed(1)}.`);
  const [usual, ...tenfold] = [{}, { suite: 10 }, { repo: 10 }].map(timeAll);
  const round = (value) => Number(value.toFixed(2));
  const rows = Object.entries(usual).map(([command, small]) => {
    const [suite, repo] = tenfold.map((timings) => timings[command]);
    const growth = Math.max(suite.cpu, repo.cpu) / small.cpu;
    if (growth > 12) process.exitCode = 1;
    return {
      command,
      'usual s': round(small.wall),
      '10x suite s': round(suite.wall),
      '10x files s': round(repo.wall),
      'CPU growth (at most 12)': round(growth),
      'most MB': Math.round(Math.max(suite.megabytes, repo.megabytes)),
    };
  });
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true, force: true });
}

function timeAll({ suite: scale = 1, repo = 1 }, index) {
  const home = join(folder, `home-${index}`);
  mkdirSync(home);
  const evaluations = evaluationFiles(2 * scale);
  const suite = stubSuite({ cases: 4 * scale, rules: 30 * scale, agent: AGENT });
  const files = { ...taskFiles(scale), ...suite, ...evaluations };
  const cwd = makeRepo(join(folder, `repo-${index}`), { tracked: 500 * repo, ignored: 2000 * repo, files });
  appendFileSync(join(cwd, 'AGENTS.md'), '- Keep each change small.\n');
  for (let day = 0; day < 10 * scale; day++) storeRun(cwd, { cases: 4, checks: 2, runs: 20 }, day);

  const timings = Object.entries(commandsFor(Object.keys(evaluations))).map(([name, line]) => {
    // Two trials are too few for a gate.
    const exitCodes = [name === 'check RUN' ? 3 : 0];
    return [name, timeNode([entryPoint, ...line.split(' ')], { cwd, home, exitCodes })];
  });
  return Object.fromEntries(timings);
}

function taskFiles(count) {
  const copies = Array.from({ length: count }, (_, index) =>
    Object.entries(SAMPLE).map((file) =>
      file[0].startsWith(TASK_FOLDER) ? file.map((text) => text.replace('fix-add', `fix-${index}`)) : file,
    ),
  );
  return Object.fromEntries(copies.flat());
}

function evaluationFiles(count) {
  const example = JSON.parse(readFileSync(new URL('../scoring/fixtures/evaluation.json', import.meta.url), 'utf8'));
  const fileOf = (_, index) => [
    `evaluation-${index}.json`,
    JSON.stringify({ ...example, agent: { ...example.agent, id: `agent-${index}` } }),
  ];
  return Object.fromEntries(Array.from({ length: count }, fileOf));
}
