import { type Count, judgedIn } from '../stats/count.js';
import type { Look, Moment, PairedLook } from '../stats/sequential.js';
import type { Case } from '../suite/types.js';
import { Schedule } from './schedule.js';
import type { Observation, Sampling } from './types.js';

/** Jobs are chosen, and their results are looked at, this many at a time. */
export const ROUND = 4;

/** Unless `--max-runs` is given, a series of the pool may have this many trials, since few exercise a rare rule. */
export const POOL_MAX_RUNS = 100;

/** A check that has had no occasion asks for at least this many trials, and for twice as many as there are jobs. */
const SHORTEST_SEARCH = 12;

/** `prompts` replace the wordings of an ordinary case. */
export function scheduleOf(
  sampling: Sampling,
  { jobs, prompts: own }: Case,
  prompts: readonly string[] = own,
): Schedule {
  return jobs ? new PoolSchedule(sampling, jobs.length) : new Schedule(sampling, prompts.length);
}

/** On jobs, a trial that gives a check no occasion is expected, and does not count against it. */
class PoolSchedule extends Schedule {
  override readonly cap: number;
  override readonly isPool = true;
  private readonly mostJudged: number;
  private readonly longestSearch: number;

  constructor(sampling: Sampling, jobs: number) {
    super(sampling, ROUND);
    const { runs, maxRuns, poolMaxRuns = 0 } = sampling;
    this.cap = runs ?? Math.max(maxRuns, poolMaxRuns);
    this.mostJudged = maxRuns;
    this.longestSearch = Math.max(SHORTEST_SEARCH, 2 * jobs);
  }

  override looks(ordered: readonly Observation[], id: string): Look[] {
    return this.pairedLooks(ordered, ordered, id).map((look) => Object.assign(look, look.a));
  }

  /** Only slots that were judged in both series count, so the two rates are over the very same jobs. */
  override pairedLooks(first: readonly Observation[], second: readonly Observation[], id: string): PairedLook[] {
    const end = Math.min(first.length, second.length, this.cap);
    const looks: PairedLook[] = [];
    const [a, b]: [Count, Count] = [
      { passed: 0, failed: 0 },
      { passed: 0, failed: 0 },
    ];
    let [wins, losses, unjudged] = [0, 0, 0];
    for (let trials = 0; trials <= end; trials++) {
      const judged = judgedIn(a);
      const kind = this.kindOfLook(trials, end, judged);
      if (kind) {
        const hasHadEnough = judged >= this.mostJudged || (judged === 0 && trials >= this.longestSearch);
        const ties = judged - wins - losses;
        looks.push({
          trials,
          unjudged,
          kind,
          hasHadEnough,
          onJobs: true,
          a: { ...a },
          b: { ...b },
          wins,
          losses,
          ties,
        });
      }
      const [inA, inB] = [first[trials]?.[id], second[trials]?.[id]];
      if (inA === 'outage' || inB === 'outage') unjudged++;
      if ((inA !== 'passed' && inA !== 'failed') || (inB !== 'passed' && inB !== 'failed')) continue;
      a[inA]++;
      b[inB]++;
      if (inA !== inB && inA === 'passed') wins++;
      else if (inA !== inB) losses++;
    }
    return looks;
  }

  /** The exact test at the cap needs a number of judged trials that no result could have changed. */
  private kindOfLook(trials: number, end: number, judged: number): Moment['kind'] | undefined {
    if (this.fixed && end === this.cap) return trials === end ? 'only' : undefined;
    if (trials === this.cap) return judged === trials ? 'last' : 'interim';
    return trials % ROUND === 0 ? 'interim' : undefined;
  }
}
