import { type JobGoal, onJobs } from '../../experiments/job-choice.js';
import { scheduleOf } from '../../experiments/pool-schedule.js';
import { demandsFor, type Subject, subjectsOf } from '../../experiments/subjects.js';
import { isMeasured, tallyUnder } from '../../experiments/tally.js';
import type { Experiment, History, Observation, Sampling, Series, Study } from '../../experiments/types.js';
import { settleChange } from '../../stats/duel.js';
import { caseIdOf } from '../../suite/pool.js';
import type { Check } from '../../suite/types.js';
import type { CompareDesign, CompareVerdict } from './design.js';

export function compareStudies(experiment: Experiment<CompareDesign>): Study<CompareVerdict>[] {
  // A comparison must catch an edit that keeps a rule from the model, so every check gets its trials.
  const subjects = subjectsOf({ ...experiment, undelivered: {} });
  const suiteSize = subjects.flatMap(({ delivered }) => delivered).length;
  const [before, after] = [
    { arm: 'before', depth: 0 },
    { arm: 'after', depth: 0 },
  ];
  const { design } = experiment;
  return subjects
    .map((subject) => comparison(subject, { sampling: design, before, after, checks: subject.case.checks, suiteSize }))
    .map((study) => (design.edit?.isEmpty && design.runs === undefined ? knownUnchanged(study) : study));
}

function knownUnchanged(study: Study<CompareVerdict>): Study<CompareVerdict> {
  return {
    ...study,
    next: () => [],
    conclude: (history) => study.conclude(history).map((verdict) => ({ ...verdict, change: 'unchanged' })),
  };
}

export interface Comparison {
  sampling: Sampling;
  before: Series;
  after: Series;
  checks: readonly Check[];
  /** This says how many checks share the risk of a false `worse`. */
  suiteSize: number;
  prompts?: readonly string[];
}

/** Runs two arms of one case in pairs, until each check has changed or is shown not to have changed much. */
export function comparison(
  subject: Subject,
  { sampling, before, after, checks, suiteSize, prompts }: Comparison,
): Study<CompareVerdict> {
  const schedule = scheduleOf(sampling, subject.case, prompts);
  const delivered = checks.filter((check) => subject.delivered.includes(check));
  const decide = (history: History, { id }: Check): ReturnType<typeof settleChange> =>
    settleChange(schedule.pairedLooks(history(before).ordered, history(after).ordered, id), suiteSize);
  const isOpen = ({ id }: Check, first: readonly Observation[], second: readonly Observation[]): boolean =>
    settleChange(schedule.pairedLooks(first, second, id), suiteSize).wanted > first.length;
  const aim: JobGoal = { checks: delivered, leads: [before, after], isOpen };

  return {
    agent: subject.agent,
    subject: subject.case.id,
    next(history) {
      if (delivered.length === 0) return [];
      const wanted = schedule.fixed ? [0] : delivered.map((check) => decide(history, check).wanted);
      const demands = demandsFor(schedule.upTo(Math.max(...wanted)), before, after);
      return prompts
        ? demands.map((demand) => ({ ...demand, prompts }))
        : onJobs(sampling, subject.case, aim, demands, history);
    },
    conclude: (history) =>
      checks.map((check) => {
        const tallies = {
          before: tallyUnder(sampling, history(before), check.id),
          after: tallyUnder(sampling, history(after), check.id),
        };
        const measured = delivered.includes(check) && isMeasured(tallies.before) && isMeasured(tallies.after);
        const change = measured ? decide(history, check).answer : 'unclear';
        return { agent: subject.agent, case: caseIdOf(subject.case), check: check.id, ...tallies, change };
      }),
  };
}
