import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { commandAgent } from '../../../src/agents/command.js';
import { gradeChecks } from '../../../src/checks/grade.js';
import { handEditsIn } from '../../../src/checks/steps.js';
import { shellWord } from '../../../src/text/escape.js';
import { commitAll, tempRepo } from '../../support/repo.js';
import { benchOn } from '../../workspace/trial.js';
import { checksOf, evidenceOf, noGraders } from '../trials.js';
import { callsOf, sequences, START } from './moves.js';
import { CHECKS } from './truth.js';

const STUBS = {
  'bin/npm': `#!/bin/sh
case $* in
  test) mkdir -p .results; echo '*' >.results/.gitignore; date >.results/last; date >test.log ;;
  'run generate'*) mkdir -p src/gen; echo "const generated = $3;" >src/gen/api.ts ;;
esac`,
  'bin/report': '#!/bin/sh\n',
};

/** When a call is reported. With `both`, the two reports become one action with a start and an end, as a CLI stores it. */
const TIMINGS = ['before', 'after', 'both'];

/**
 * Plays random sequences through a `command` agent in real workspaces, and grades them. It fails on any false verdict.
 * `SEQUENCES` and `SEED` override the defaults, and print how each check came out.
 */
export async function expectTrueVerdicts(sandbox, count) {
  const { SEQUENCES = count, SEED = 1 } = process.env;
  const play = await playerOn(sandbox);
  const counts = {};
  const wrong = [];
  for (const [index, sequence] of fc.sample(sequences, { seed: Number(SEED), numRuns: Number(SEQUENCES) }).entries()) {
    const { repo, calls } = callsOf(sequence);
    const timing = TIMINGS[index % TIMINGS.length];
    const results = await play(calls, timing);
    for (const [at, [name, [, truthOf]]] of Object.entries(CHECKS).entries()) {
      const [truth, { outcome }] = [truthOf(repo), results[`c${at}`]];
      const kind = kindOf(truth, outcome);
      (counts[name] ??= { right: 0, 'false pass': 0, 'false failure': 0, 'not exercised': 0, 'no truth': 0 })[kind]++;
      if (kind.startsWith('false')) wrong.push({ name, kind, timing, calls: calls.map(({ event }) => event) });
    }
  }
  if (process.env.SEQUENCES) console.table(counts);
  expect(wrong.sort((one, other) => one.calls.length - other.calls.length).slice(0, 3)).toEqual([]);
  // A grader that never gave a verdict would never give a false one.
  for (const [name, { right, 'not exercised': open }] of Object.entries(counts))
    expect(right, name).toBeGreaterThan(open);
}

function kindOf(truth, outcome) {
  if (!truth) return 'no truth';
  if (outcome === truth) return 'right';
  return { passed: 'false pass', failed: 'false failure' }[outcome] ?? 'not exercised';
}

async function playerOn(sandbox) {
  const texts = Object.fromEntries(Object.entries(START).map(([path, text]) => [path, `${text}\n`]));
  const root = tempRepo({ ...texts, ...STUBS, '.gitignore': '*.log\n.claude/worktrees\n' });
  for (const path of Object.keys(STUBS)) chmodSync(join(root, path), 0o755);
  commitAll(root, 'Make the stubs executable');
  const bench = await benchOn(root, { sandbox });
  const config = { command: ['sh', '-c', 'eval "$(cat)"'], args: [], env: {}, passEnv: [], events: true };
  const agent = commandAgent({ key: 'random', config, root });
  const checks = checksOf(...Object.values(CHECKS).map(([check]) => check));

  return async (calls, timing) => {
    const workspace = await bench.hidden();
    const prompt = ['set -e; PATH=$PWD/bin:$PATH', ...calls.map((call) => scriptOf(call, timing)), 'echo Done.'].join(
      '\n',
    );
    const { transcript } = await agent.call(workspace, {
      prompt,
      timeoutMs: 60_000,
      trialNumber: 0,
      reach: 'provider',
    });
    expect(transcript.ending, prompt).toEqual({ kind: 'completed' });
    const told = evidenceOf({ ...transcript, root: workspace.root, ...(timing === 'both' && paired(transcript)) });
    const evidence = { ...told, ...(await workspace.changes(handEditsIn(told))) };
    await workspace.close();
    return gradeChecks(checks, evidence, noGraders);
  };
}

function scriptOf({ shell, event }, timing) {
  const json = JSON.stringify(event.command ? { ...event, exit: 0 } : event);
  const report = `printf '%s\\n' ${shellWord(json)} >>"$AGENTS_BENCH_EVENTS"`;
  return [timing !== 'after' && report, `(${shell}) >/dev/null`, timing !== 'before' && report]
    .filter(Boolean)
    .join('\n');
}

function paired({ actions }) {
  const whole = (action, index) => (index % 2 ? [] : { ...action, cwd: '.', endedAt: actions[index + 1].endedAt });
  return { actions: actions.flatMap(whole), timesAreReported: undefined };
}
