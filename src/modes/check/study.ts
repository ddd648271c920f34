import { Schedule } from '../../experiments/schedule.js';
import { demandsFor, PRESENT, subjectsOf } from '../../experiments/subjects.js';
import { SuiteGate } from '../../experiments/suite-gate.js';
import { tallyUnder } from '../../experiments/tally.js';
import type { Experiment, Study } from '../../experiments/types.js';
import type { CheckDesign, GateVerdict } from './design.js';

/** Runs the present arm alone, for as long as the gate needs. These studies can also judge any stored present arm. */
export function checkStudies(experiment: Experiment<CheckDesign>): Study<GateVerdict>[] {
  const { design } = experiment;
  const subjects = subjectsOf(experiment);
  const gate = new SuiteGate(design.minCompliance, subjects);

  return subjects.map((subject) => {
    const schedule = new Schedule(design, subject.case.prompts.length);
    const gated = gate.checksOf(subject);
    return {
      agent: subject.agent,
      subject: subject.case.id,
      next(history) {
        if (gated.length === 0) return [];
        if (schedule.fixed) return demandsFor(schedule.cap, PRESENT);
        const { ordered } = history(PRESENT);
        const wanted = gated.map((check) => gate.decide(check, schedule.looks(ordered, check.id)).wanted);
        return demandsFor(schedule.upTo(Math.max(...wanted)), PRESENT);
      },
      conclude(history) {
        const trials = history(PRESENT);
        return subject.case.checks.map((check) => {
          const present = tallyUnder(design, trials, check.id);
          const verdict = gate.verdict(subject, check, schedule.looks(trials.ordered, check.id), present);
          return { agent: subject.agent, case: subject.case.id, check: check.id, present, ...verdict };
        });
      },
    };
  });
}
