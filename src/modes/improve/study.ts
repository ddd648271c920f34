import { onJobs } from '../../experiments/job-choice.js';
import { scheduleOf } from '../../experiments/pool-schedule.js';
import type { Schedule } from '../../experiments/schedule.js';
import {
  demandsFor,
  holdersOf,
  largestDemands,
  PRESENT,
  type Subject,
  subjectsOf,
} from '../../experiments/subjects.js';
import { countOf, isMeasured, tallyUnder } from '../../experiments/tally.js';
import type { Demand, Experiment, History, Series, Study } from '../../experiments/types.js';
import { rateOf } from '../../stats/count.js';
import { settleChange, settleLead } from '../../stats/duel.js';
import { caseIdOf } from '../../suite/pool.js';
import type { CompareVerdict } from '../compare/design.js';
import { comparison } from '../compare/study.js';
import type { ImproveDesign, ImproveVerdict } from './design.js';
import { race, RACE } from './race.js';

/** A rewrite is given up once a gain of this much is ruled out. */
const WORTHWHILE_GAIN = 0.25;
/** The baseline looks for this many failures to show the proposer, in at most this many trials. */
export const BASELINE = { failures: 3, trials: 12 };

/** The first verdict of the case that holds the check is an ImproveVerdict. Other checks get one only after a win. */
export function improveStudies(experiment: Experiment<ImproveDesign>): Study<CompareVerdict>[] {
  const { design } = experiment;
  const subjects = subjectsOf(experiment);
  return holdersOf(subjects, design.check).flatMap((target) => {
    const suite = subjects.filter(({ agent }) => agent === target.agent);
    const suiteSize = suite.flatMap(({ delivered }) => delivered).filter(({ id }) => id !== design.check).length;
    const historyOf =
      (history: History, subject: Subject): History =>
      (series) =>
        history(series, subject.case.id);

    /**
     * Tries the other checks of one case under the winner. Those in the target's own case share its confirming trials.
     * Standing checks do not, since those jobs were chosen for the target alone.
     */
    const guard = (subject: Subject, winner: string): Study<CompareVerdict> => {
      const isShared = subject === target && !subject.case.jobs;
      const stage = isShared ? 'confirm' : 'guard';
      return comparison(subject, {
        sampling: design,
        before: { ...PRESENT, stage },
        after: { arm: winner, depth: 0, stage },
        checks: subject.case.checks.filter(({ id }) => id !== design.check),
        suiteSize,
        prompts: isShared ? heldOutOf(design) : undefined,
      });
    };

    return suite.map((subject): Study<CompareVerdict> => ({
      agent: subject.agent,
      subject: subject.case.id,
      ...(subject !== target && { follows: target.case.id }),
      next(history) {
        const { demands, winner } = findWinner(design, target, historyOf(history, target));
        return largestDemands([
          ...(subject === target ? withPrompts(design, target, demands, history) : []),
          ...(winner ? guard(subject, winner).next(history) : []),
        ]);
      },
      conclude(history) {
        const outcome = findWinner(design, target, historyOf(history, target));
        const guarded = (other: Subject): CompareVerdict[] =>
          outcome.winner ? guard(other, outcome.winner).conclude(historyOf(history, other)) : [];
        if (subject !== target) return guarded(subject);
        const worse = suite.flatMap(guarded).filter(({ change }) => change === 'worse');
        const verdict = {
          ...verdictOf(design, target, history, outcome),
          regressions: worse.map(({ check }) => check),
        };
        return [verdict, ...guarded(subject)];
      },
    }));
  });
}

interface WinnerSearch {
  demands: Demand[];
  finalist?: string;
  winner?: string;
  /** No large change either way was shown between the finalist and the present arm. */
  unchanged?: boolean;
}

function findWinner(design: ImproveDesign, target: Subject, history: History): WinnerSearch {
  if (!target.delivered.some(({ id }) => id === design.check)) return { demands: [] };
  const schedule = scheduleOf(design, target.case);
  if (!design.candidates) return { demands: baseline(design.check, schedule, history) };

  const { demands, leader: finalist } = race(design.candidates, design.check, schedule, history);
  if (finalist === undefined) return { demands };

  const fresh = scheduleOf(design, target.case, heldOutOf(design));
  const [after, before] = [confirming(finalist), confirming(PRESENT.arm)];
  const looks = fresh.pairedLooks(history(after).ordered, history(before).ordered, design.check);
  const { answer, wanted } = settleLead(looks, { risk: 0.05, gap: WORTHWHILE_GAIN });
  demands.push(...demandsFor(fresh.upTo(wanted), before, after));
  if (answer.result === 'ahead') return { demands, finalist, winner: finalist };
  return { demands, finalist, unchanged: answer.result === 'level' && settleChange(looks, 1).answer === 'unchanged' };
}

/** Only the confirming trials get the held-out wordings or jobs. */
function withPrompts(design: ImproveDesign, target: Subject, demands: Demand[], history: History): Demand[] {
  const heldOut = heldOutOf(design);
  const before = confirming(PRESENT.arm);
  const early = demands.filter(({ stage }) => stage !== before.stage);
  const fresh = demands.filter(({ stage }) => stage === before.stage);
  if (!target.case.jobs)
    return [...early, ...fresh.map((demand) => (heldOut ? { ...demand, prompts: heldOut } : demand))];
  const checks = target.delivered.filter(({ id }) => id === design.check);
  const seen = heldOut && target.case.prompts.filter((prompt) => !heldOut.includes(prompt));
  return [
    ...onJobs(design, target.case, { checks, leads: [], prompts: seen }, early, history),
    ...onJobs(design, target.case, { checks, leads: [before], prompts: heldOut }, fresh, history),
  ];
}

function baseline(id: string, schedule: Schedule, history: History): Demand[] {
  const { ordered } = history(PRESENT);
  const most = schedule.upTo(BASELINE.trials);
  let upTo = schedule.upTo(4);
  while (upTo < most && ordered.length >= upTo && countOf(ordered.slice(0, upTo), id).failed < BASELINE.failures) {
    upTo = schedule.upTo(upTo + 4);
  }
  return demandsFor(upTo, PRESENT);
}

function verdictOf(
  design: ImproveDesign,
  target: Subject,
  history: History,
  { finalist, winner, unchanged }: WinnerSearch,
): Omit<ImproveVerdict, 'regressions'> {
  const tallyIn = (series?: Series): CompareVerdict['before'] =>
    tallyUnder(design, series ? history(series) : { ordered: [], unordered: [] }, design.check);
  const before = tallyIn(finalist === undefined ? PRESENT : confirming(PRESENT.arm));
  const after = tallyIn(finalist === undefined ? undefined : confirming(finalist));
  const measured = isMeasured(before) && isMeasured(after);
  const gained = measured && winner !== undefined && rateOf(after) > rateOf(before);
  return {
    agent: target.agent,
    case: caseIdOf(target.case),
    check: design.check,
    before,
    after,
    change: gained ? 'better' : measured && unchanged ? 'unchanged' : 'unclear',
    winner: gained ? winner : null,
    finalist: finalist ?? null,
    candidates: (design.candidates ?? []).map((arm) => ({ arm, tally: tallyIn({ arm, depth: 0, stage: RACE }) })),
  };
}

function confirming(arm: string): Series {
  return { arm, depth: 0, stage: 'confirm' };
}

function heldOutOf({ heldOut }: ImproveDesign): readonly string[] | undefined {
  return heldOut?.length ? heldOut : undefined;
}
