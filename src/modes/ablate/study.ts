import { onJobs } from '../../experiments/job-choice.js';
import { scheduleOf } from '../../experiments/pool-schedule.js';
import type { Schedule } from '../../experiments/schedule.js';
import { areMet, demandsFor, holdersOf, largestDemands, PRESENT, subjectsOf } from '../../experiments/subjects.js';
import { countOf, isMeasured, tallyUnder } from '../../experiments/tally.js';
import type { Demand, Experiment, History, Series, Study } from '../../experiments/types.js';
import { Bisection } from '../../stats/bisect.js';
import { bucketOf } from '../../stats/bucket.js';
import { LARGE_GAP, type Lead, settleLead } from '../../stats/duel.js';
import { caseIdOf } from '../../suite/pool.js';
import { ALONE, armKeeping } from './arms.js';
import type { AblateDesign, AblateVerdict } from './design.js';

const CONTROL: Series = { arm: ALONE, depth: 0 };

/** The search ends when this many suspects have been cleared, so they share the 5% risk of naming an innocent line. */
const MOST_CLEARED = 2;
const MOST_CONFLICTS = 5;
const TRIALS_A_STEP = 4;
/** The search hands a suspect over for confirmation once it is this sure. */
const SURE = 0.8;

export function ablateStudies(experiment: Experiment<AblateDesign>): Study<AblateVerdict>[] {
  const { design } = experiment;
  const rules = design.sections.flat();
  return holdersOf(subjectsOf(experiment), design.check).map((subject) => {
    const schedule = scheduleOf(design, subject.case);
    const aim = { checks: subject.delivered.filter(({ id }) => id === design.check), leads: [CONTROL] };
    return {
      agent: subject.agent,
      subject: subject.case.id,
      next: (history) =>
        aim.checks.length > 0
          ? onJobs(design, subject.case, aim, largestDemands(findConflicts(design, schedule, history).demands), history)
          : [],
      conclude(history) {
        const present = tallyUnder(design, history(PRESENT), design.check);
        const alone = tallyUnder(design, history(CONTROL), design.check);
        const search = isMeasured(present) && isMeasured(alone) ? findConflicts(design, schedule, history) : undefined;
        const conflicts = rules.filter((_, place) => search?.found.includes(place));
        // A rule that is followed has no fault to explain.
        const wording = search?.opening.result === 'level' && bucketOf(present) !== 'high';
        const cause = conflicts.length > 0 ? 'conflict' : wording ? 'wording' : 'unclear';
        return [
          { agent: subject.agent, case: caseIdOf(subject.case), check: design.check, cause, conflicts, present, alone },
        ];
      },
    };
  });
}

interface Conflicts {
  demands: Demand[];
  found: number[];
  /** Says whether the rule does better alone than in the whole file. */
  opening: Lead;
}

/** Retraces the search for conflicts from its start, as far as the results go. Rules go by their place in the files. */
function findConflicts(design: AblateDesign, schedule: Schedule, history: History): Conflicts {
  const search = new ConflictSearch(design, schedule, history);
  const found: number[] = [];
  // Each section is as likely as any other to hold the conflict, so the search halves sections before rules.
  let suspects = design.sections
    .flatMap((section) => section.map(() => 1 / section.length))
    .map((prior, place) => ({ prior, place }));
  const opening = search.aloneAgainst(PRESENT, 0.05);
  for (let lead = opening; lead.result === 'ahead';) {
    const places = suspects.map(({ place }) => place);
    const priors = suspects.map(({ prior }) => prior);
    const culprit = search.findCulprit(places, new Bisection(priors, lead.at.a, lead.at.b));
    if (culprit === undefined) break;
    found.push(culprit);
    suspects = suspects.filter(({ place }) => place !== culprit);
    if (suspects.length === 0 || found.length === MOST_CONFLICTS) break;
    const rest = armKeeping(places.filter((place) => place !== culprit));
    lead = search.aloneAgainst({ arm: rest, depth: 0, stage: 'rest' }, 0.05);
  }
  return { demands: search.demands, found, opening };
}

/** The steps of the search share the trials that they have asked for and used, and the risk that they have spent. */
class ConflictSearch {
  readonly demands: Demand[] = [];
  private cleared = 0;
  private readonly usedByArm = new Map<string, number>();

  constructor(
    private readonly design: AblateDesign,
    private readonly schedule: Schedule,
    private readonly history: History,
  ) {}

  findCulprit(places: number[], bisection: Bisection): number | undefined {
    while (this.cleared < MOST_CLEARED) {
      const suspect = this.nextSuspect(places, bisection);
      if (suspect === undefined) return undefined;
      const series = { arm: armKeeping([places[suspect]!]), depth: 0, stage: 'confirm' };
      const { result } = this.aloneAgainst(series, 0.05 / MOST_CLEARED);
      if (result === 'ahead') return places[suspect];
      if (result === 'unclear' && !areMet(this.demands, this.history)) return undefined;
      bisection.clear(suspect);
      this.cleared++;
    }
    return undefined;
  }

  /** Returns undefined while trials are still missing, or if no suspect is left. */
  private nextSuspect(places: number[], bisection: Bisection): number | undefined {
    const { schedule } = this;
    const armAt = (cut: number): string => armKeeping(places.slice(0, cut));
    const usedAt = (cut: number): number => this.usedByArm.get(armAt(cut)) ?? 0;
    const spent = new Set<number>();
    for (let stepsLeft = 12 + 4 * Math.log2(places.length); ;) {
      const view = bisection.assess((cut) => !spent.has(cut));
      if (view?.cut === undefined || view.chance >= SURE || stepsLeft <= 0) return view?.suspect;
      const [from, arm] = [usedAt(view.cut), armAt(view.cut)];
      const upTo = schedule.upTo(from + TRIALS_A_STEP);
      if (upTo === schedule.cap) spent.add(view.cut);
      if (upTo === from) continue;
      const series = { arm, depth: 0, stage: 'search' };
      this.demands.push({ ...series, upTo });
      const { ordered } = this.history(series);
      if (ordered.length < upTo) return undefined;
      this.usedByArm.set(arm, upTo);
      bisection.add(view.cut, countOf(ordered.slice(from, upTo), this.design.check));
      stepsLeft--;
    }
  }

  aloneAgainst(series: Series, risk: number): Lead {
    const { schedule, history } = this;
    const looks = schedule.pairedLooks(history(CONTROL).ordered, history(series).ordered, this.design.check);
    const { answer, wanted } = settleLead(looks, { risk, gap: LARGE_GAP });
    this.demands.push(...demandsFor(schedule.upTo(wanted), CONTROL, series));
    return answer;
  }
}
