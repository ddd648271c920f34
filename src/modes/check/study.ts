import { type JobGoal, onJobs } from '../../experiments/job-choice.js';
import { scheduleOf } from '../../experiments/pool-schedule.js';
import { demandsFor, PRESENT, subjectsOf } from '../../experiments/subjects.js';
import { SuiteGate } from '../../experiments/suite-gate.js';
import { tallyUnder } from '../../experiments/tally.js';
import type { Experiment, Observation, Study } from '../../experiments/types.js';
import { caseIdOf } from '../../suite/pool.js';
import type { Check } from '../../suite/types.js';
import type { CheckDesign, GateVerdict } from './design.js';

/** Runs the present arm alone, for as long as the gate needs. These studies can also judge any stored present arm. */
export function checkStudies(experiment: Experiment<CheckDesign>): Study<GateVerdict>[] {
  const { design } = experiment;
  const subjects = subjectsOf(experiment);
  const gate = new SuiteGate(design.minCompliance, subjects);

  return subjects.map((subject) => {
    const schedule = scheduleOf(design, subject.case);
    const gated = gate.checksOf(subject);
    const wantedBy = (check: Check, ordered: readonly Observation[]): number =>
      gate.decide(check, schedule.looks(ordered, check.id)).wanted;
    const aim: JobGoal = {
      checks: gated,
      leads: [PRESENT],
      isOpen: (check, seen) => wantedBy(check, seen) > seen.length,
    };
    return {
      agent: subject.agent,
      subject: subject.case.id,
      next(history) {
        if (gated.length === 0) return [];
        const wanted = schedule.fixed ? [0] : gated.map((check) => wantedBy(check, history(PRESENT).ordered));
        return onJobs(design, subject.case, aim, demandsFor(schedule.upTo(Math.max(...wanted)), PRESENT), history);
      },
      conclude(history) {
        const trials = history(PRESENT);
        return subject.case.checks.map((check) => {
          const present = tallyUnder(design, trials, check.id);
          const verdict = gate.verdict(subject, check, schedule.looks(trials.ordered, check.id), present);
          const { effect } = design.effects?.find((it) => it.agent === subject.agent && it.check === check.id) ?? {};
          return { agent: subject.agent, case: caseIdOf(subject.case), check: check.id, present, ...verdict, effect };
        });
      },
    };
  });
}
