import type {
  AblateVerdict,
  CompareVerdict,
  ComplianceVerdict,
  DecayVerdict,
  GateVerdict,
  ImproveVerdict,
  TaskVerdict,
} from '../experiments/types.js';
import { studiesOfRun, wantsTrials } from '../ledger/history.js';
import { abandonedCallsOf, paidTrialsOf, trialsOf } from '../ledger/read.js';
import { type Run, type Stop } from '../ledger/types.js';
import { knownSum } from '../stats/known.js';
import { ablateAdvice, compareAdvice, editNotes, improveAdvice } from './advice/change.js';
import { decayAdvice } from './advice/decay.js';
import { gateAdvice } from './advice/gate.js';
import { againstBaseline } from './trend/baseline.js';
import { complianceResults } from './compliance.js';
import { coverageOf } from './coverage.js';
import { decayByType } from './decay-by-type.js';
import { explain } from './explain.js';
import { notesOf } from './notes.js';
import { improveOffers, pruneOffers } from './offers.js';
import { taskResults } from './tasks/results.js';
import { modelsOf } from './trials.js';
import type { CheckResults, Summary, SummaryHead } from './types.js';

/** Works on a run in progress too, which counts as interrupted until its experiment is over. */
export function summarize(run: Run): Summary {
  const studies = studiesOfRun(run);
  const stop = stopOf(run, studies);
  const { design } = run.plan;
  const head = headOf(run, stop);
  const verdicts = <Verdict>(): Verdict[] =>
    studies.flatMap(({ study, history }) => study.conclude(history) as Verdict[]);
  const format = 1;
  const withChecks = (part: CheckResults, notes = head.notes): Summary => {
    const start = { format, mode: part.mode } as const;
    return { ...start, ...head, notes, coverage: coverageOf(run.plan, part.results), ...part };
  };
  switch (design.kind) {
    case 'compliance':
      return withChecks({ mode: design.kind, results: complianceResults(run, verdicts<ComplianceVerdict>()) });
    case 'check': {
      const results = explain(run, againstBaseline(run, verdicts<GateVerdict>()), gateAdvice);
      return withChecks({ mode: design.kind, results });
    }
    case 'decay': {
      const results = explain(run, verdicts<DecayVerdict>(), decayAdvice);
      return withChecks({ mode: design.kind, results, byType: decayByType(results) });
    }
    case 'tasks':
      return { format, mode: design.kind, ...head, ...taskResults(run, verdicts<TaskVerdict>(), stop !== null) };
    case 'ablate':
      return withChecks({ mode: design.kind, results: explain(run, verdicts<AblateVerdict>(), ablateAdvice) });
    case 'improve': {
      const results = explain(run, verdicts<CompareVerdict | ImproveVerdict>(), improveAdvice(design));
      const offers = improveOffers(run, design, results, stop !== null);
      return withChecks({ mode: design.kind, results, rewrites: design.rewrites ?? {}, offers });
    }
    case 'compare': {
      const { edit } = design;
      const results = explain(run, verdicts<CompareVerdict>(), compareAdvice);
      const offers = pruneOffers(run, edit, results, stop !== null);
      return withChecks({ mode: design.kind, results, edit, offers }, [...head.notes, ...editNotes(edit, offers)]);
    }
  }
}

/** A stop record with records after it was resumed. A run that was killed has none. */
function stopOf({ plan, records }: Run, studies: ReturnType<typeof studiesOfRun>): Stop | null {
  const last = records.at(-1);
  if (last?.type === 'stop') return last;
  // It judges the trials that there are. Wanting more leaves verdicts open, but nobody interrupted it.
  if (plan.derivedFrom) return null;
  return wantsTrials(studies) ? { reason: 'interrupted', detail: '' } : null;
}

function headOf(run: Run, stop: Stop | null): Omit<SummaryHead, 'format'> {
  const { plan } = run;
  const trials = trialsOf(run);
  const paid = paidTrialsOf(run);
  return {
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
    notes: notesOf(run, stop),
  };
}
