import { buildPadding, type Filler, type Padding } from '../../fillers/padding.js';
import { caseJob, plannedArm } from '../../pipeline/cases/case-trials.js';
import type { OpenRun } from '../../pipeline/planner.js';
import type { TrialJob, TrialRequest, TrialSource } from '../../runner/job.js';
import { loadTokenCounter } from '../../text/tokens.js';
import { type DecayDesign, needsHistory, paddingModeOf } from './design.js';
import { fillersOf, paddingFilterOf } from './fillers.js';
import { Forks } from './history/forks.js';
import { refuseTruncatedPrompt } from './truncated-prompt.js';

/** Takes each trial to its depth, in the mode of its agent. */
export async function paddedTrials(run: OpenRun<DecayDesign>): Promise<TrialSource> {
  const { plan } = run;
  const fillers = fillersOf(run);
  const [filter, count] = [paddingFilterOf(plan), await loadTokenCounter()];
  const forks = new Forks(run);
  const built = new Map<string, Padding>();
  const plainJob = (request: TrialRequest): TrialJob => caseJob(plan, request, plannedArm(plan, request.arm));
  return {
    missingSummary: (request) => forks.missingSummary(request, plainJob(request).cwd),
    jobFor(request) {
      const job = plainJob(request);
      const mode = paddingModeOf(plan.design, request.agent);
      if (needsHistory(mode)) return { ...job, ...forks.startOf(request, job.cwd) };
      if (request.depth === 0) return job;
      const { prompts, jobs } = plan.cases.find(({ id }) => id === request.subject)!;
      const filler = fillerFor(fillers, request.slot, jobs ? 1 : prompts.length, plan.seed);
      const key = `${filler.name} ${request.depth}`;
      const padding = built.get(key) ?? buildPadding(filler, request.depth, { mode, filter, count });
      built.set(key, padding);
      return { ...job, prompt: padding.prefix + job.prompt, history: padding.history, filler: filler.name };
    },
    grade({ agent, depth }, result) {
      // The first usage that a `command` agent reports may be of any request.
      const isCounted =
        ['prompt', 'work'].includes(paddingModeOf(plan.design, agent)) &&
        plan.agents.find(({ key }) => key === agent)!.kind !== 'command';
      return Promise.resolve(isCounted ? refuseTruncatedPrompt(result, depth) : result);
    },
  };
}

/** Fillers take turns, and shift where they would otherwise stay in step with the wordings. */
function fillerFor(fillers: Filler[], slot: number, wordings: number, seed: number): Filler {
  const shift = wordings % fillers.length === 0 ? Math.floor(slot / wordings) : 0;
  return fillers[(seed + slot + shift) % fillers.length]!;
}
