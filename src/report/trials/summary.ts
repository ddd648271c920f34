import type { Design, Verdict } from '../../experiments/types.js';
import { studiesOfRun, type StudyInProgress, wantsTrials } from '../../ledger/history.js';
import { abandonedCallsOf, paidTrialsOf, summariesOf, trialsOf } from '../../ledger/read.js';
import type { Run, Stop } from '../../ledger/types.js';
import { knownSum } from '../../stats/known.js';
import { notesOf } from './notes.js';
import { modelsOf } from './records.js';
import type { TrialMode } from './trial-mode.js';
import type { Background, SummaryHead } from './types.js';

/** Builds summary.json. A run in progress counts as interrupted until its experiment is over. */
export function summarize<D extends Design, V extends Verdict, Results extends object>(
  mode: TrialMode<D, V, Results>,
  run: Run<D>,
  background?: Background,
): SummaryHead & Results {
  const studies = studiesOfRun(mode, run);
  const stop = stopOf(run, studies);
  const verdicts = studies.flatMap(({ study, history }) => study.conclude(history));
  const results = mode.results(run, verdicts, stop !== null, background);
  const head = headOf(mode, run, stop);
  return { ...head, ...results, notes: [...head.notes, ...(results.notes ?? [])] };
}

/** Only the last record counts, since a run may have been resumed after a stop. A killed run has no stop record. */
function stopOf({ plan, records }: Run, studies: StudyInProgress[]): Stop | null {
  const last = records.at(-1);
  if (last?.type === 'stop') return last;
  // A derived run only judges existing trials. It may want more, but nobody interrupted it.
  if (plan.derivedFrom) return null;
  return wantsTrials(studies) ? { reason: 'interrupted', detail: '' } : null;
}

function headOf(mode: TrialMode, run: Run, stop: Stop | null): SummaryHead {
  const { plan } = run;
  const trials = trialsOf(run);
  const paid = [...paidTrialsOf(run), ...summariesOf(run).map(({ usage }) => ({ calls: 1, cost: usage.cost }))];
  return {
    format: 1,
    mode: mode.name,
    run: run.name,
    calls: knownSum([plan.preparation?.calls, abandonedCallsOf(run), ...paid.map(({ calls }) => calls)]) ?? 0,
    stopped: stop?.reason ?? null,
    createdAt: plan.createdAt,
    agents: plan.agents.map((agent) => ({
      ...agent,
      answeredBy: modelsOf(trials, agent.key).map(({ value }) => value),
    })),
    overage: trials.some(({ usage, calls }) => usage.overage && calls > 0) || undefined,
    simulated: plan.agents.some(({ simulated }) => simulated),
    cost: knownSum([plan.preparation?.cost, ...paid.map(({ cost }) => cost)]),
    reused: trials.filter(({ reusedFrom }) => reusedFrom).length,
    notes: notesOf(mode, run, stop),
  };
}
