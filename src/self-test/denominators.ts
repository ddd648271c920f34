import { tasksMode } from '../modes/tasks/mode.js';
import type { Planner } from '../pipeline/planner.js';
import { summarize } from '../report/trials/summary.js';
import { isRunOf } from '../report/trials/trial-mode.js';
import { agentWriting, FIXED, type SelfTestOptions, withSampleRun } from './sample.js';

const HALF_FIXED = 'exports.add = (a, b) => a + Math.abs(b);\n';
const TRIALS = [{ 'add.js': FIXED }, null, { 'add.js': HALF_FIXED }, { 'add.js': FIXED }];
const STATES = 'success/graded failed/skipped partial/graded outage/outage';
const HANGS_FOR_MS = 500;

export function checkDenominators(options: SelfTestOptions): Promise<string[]> {
  const scenario = {
    agent: agentWriting(TRIALS),
    runs: TRIALS.length,
    options: { concurrency: 1 },
    adapt: withMishaps,
  };
  return withSampleRun(options, scenario, (run, trials) => {
    const states = trials.map(({ task }) => `${task?.status}/${task?.gradeState}`).join(' ');
    if (states !== STATES) return [`The trials were ${states} instead of ${STATES}.`];
    const tally = isRunOf(tasksMode, run) ? summarize(tasksMode, run).results[0]?.tally : undefined;
    if (tally?.rate === 1 / 3 && tally.operationalRate === 1 / 4) return [];
    return [`One success gave a rate of ${tally?.rate} and an operational rate of ${tally?.operationalRate}.`];
  });
}

/** Gives the agent that hangs little time, and takes the grader's workspaces away before the last trial is graded. */
function withMishaps(planner: Planner): Planner {
  return {
    ...planner,
    async trials(run, context) {
      const source = await planner.trials(run, context);
      return {
        ...source,
        jobFor: async (request) => ({
          ...(await source.jobFor(request)),
          ...(!TRIALS[request.number] && { timeoutMs: HANGS_FOR_MS }),
        }),
        async grade(request, result, signal) {
          if (request.number === TRIALS.length - 1) await (await run.local.workspaces(request.subject)).close();
          return source.grade!(request, result, signal);
        },
      };
    },
  };
}
