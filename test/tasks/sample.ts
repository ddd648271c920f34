import { agentWriting, SAMPLE, TASK_FOLDER } from '../../src/self-test/sample.js';
import { cli } from '../support/cli.js';
import { tempRepo, writeFiles } from '../support/repo.js';

export { BROKEN, FIXED, SAMPLE, TASK_FOLDER, testFile } from '../../src/self-test/sample.js';

export const HALF_FIXED = 'exports.add = (a, b) => a + Math.abs(b);\n';

/** The sample repo, with these files and these keys of its task changed. A null file is left out. */
export function taskRepo(files = {}, task = {}) {
  const spec = {
    ...JSON.parse(SAMPLE[`${TASK_FOLDER}/task.yaml`]),
    success_criteria: { test_cmd: 'node --test' },
    ...task,
  };
  const all = {
    ...SAMPLE,
    [`${TASK_FOLDER}/task.yaml`]: JSON.stringify(spec),
    '.agents-bench/agent.cjs': '',
    ...files,
  };
  return tempRepo(Object.fromEntries(Object.entries(all).filter(([, content]) => content !== null)));
}

/** Runs `tasks` with an agent that does the nth of these in its nth trial: files to write, or a shell script. */
export async function runCandidates(root, candidates, flags = ['--no-sandbox'], env = {}) {
  const scripts = candidates.map((candidate) => (typeof candidate === 'string' ? candidate : ':'));
  const shell = `require('node:child_process').execSync(${JSON.stringify(scripts)}[process.env.AGENTS_BENCH_TRIAL], { stdio: 'inherit' });`;
  const writing = agentWriting(candidates.map((candidate) => (typeof candidate === 'string' ? {} : candidate)));
  writeFiles(root, { '.agents-bench/agent.cjs': writing + shell });
  const result = await cli(
    root,
    ['tasks', '--agent', 'scripted', '--runs', `${candidates.length}`, '--json', ...flags],
    env,
  );
  if (result.stdout === '') return result;
  const summary = JSON.parse(result.stdout);
  const { trials } = summary.results[0];
  return { ...result, summary, trials, states: trials.map(({ status, gradeState }) => `${status}/${gradeState}`) };
}
