import { DIFFICULTIES, isOutside, isWrongBucket, playPool, undecided } from '../support/pool-world.js';
import { figure, share } from './figures.js';
import { means, meansAt, pick, random, REFERENCE_MIX, SEEDS, worst } from './simulate.js';

const JOBS = 60;
const COMPLIANCE = { kind: 'compliance', maxRuns: 30 };
const FILES = Math.ceil(SEEDS / 10);

/** Of 40 rules, 14 have their occasion in 90% of the jobs, 14 in 35% and 12 in 10%. */
function wholeFile() {
  return Array.from({ length: 40 }, (_, index) => {
    const rate = pick(REFERENCE_MIX);
    const brings = Array.from({ length: JOBS }, () => random() < (index < 14 ? 0.9 : index < 28 ? 0.35 : 0.1));
    return {
      rate,
      chanceOn: (job) => (brings[job] ? 0.85 : 0),
      rateOn: (_, { arm }) => (arm === 'hidden' ? 0.4 * rate : rate),
    };
  });
}

/** The runner starts slot 0 of both arms, then slot 1, so this is what a run has when it stops at `calls`. */
function stoppedAt(calls, history) {
  const hidden = Math.min(history({ arm: 'hidden', depth: 0 }).ordered.length, calls / 2);
  return (series) => {
    const { ordered, ...rest } = history(series);
    return { ...rest, ordered: ordered.slice(0, series.arm === 'hidden' ? hidden : calls - hidden) };
  };
}

console.log(`Simulated agents. A whole file: 40 rules on ${JOBS} jobs, ${FILES} files.`);
for (const isBlind of [false, true]) {
  const file = means(() => {
    const rules = wholeFile();
    const { study, history, calls, verdicts } = playPool({ design: COMPLIANCE, rules, jobs: JOBS, random, isBlind });
    const shareOf = (all, test) => all.filter(test).length / all.length;
    const first = history({ arm: 'present', depth: 0 }).ordered.slice(0, 20);
    const weak = rules.flatMap(({ rate }, id) => (rate < 0.5 ? id : []));
    return {
      calls,
      early: shareOf(study.conclude(stoppedAt(120, history)), ({ settled }) => settled),
      settled: shareOf(verdicts, ({ settled }) => settled),
      effects: shareOf(verdicts, ({ effect }) => effect !== 'unclear'),
      jobs: new Set(history({ arm: 'present', depth: 0 }).jobs).size,
      weak: weak.length,
      caught: weak.filter((id) => first.some((observation) => observation[id] === 'failed')).length,
    };
  }, FILES);
  const target = (atLeast) => (isBlind ? {} : { atLeast });
  console.log(isBlind ? 'If no job lists its occasions:' : 'If the jobs list their occasions:');
  share('Buckets settled in 120 calls, both arms', file.early, { baseline: '74% in 461', ...target(0.7) });
  share('Rules under 50% with a violation in the first 20 trials', file.caught / file.weak, target(0.95));
  figure('Calls of a run with no limit', file.calls);
  share('Buckets settled by then', file.settled);
  figure('Different jobs that ran', file.jobs);
  share('Effects known by then', file.effects);
}

// Eight rules share each run, beside one that keeps it going after they are decided.
// The run ends when each job has run once, which is when an early claim is furthest from the rate over all jobs.
const FEW_JOBS = 32;
const RULES = 8;
const RUNS = Math.ceil(SEEDS / RULES);
const spreads = (rates) => Object.values(DIFFICULTIES).flatMap((spread) => rates.map((mean) => spread(mean, FEW_JOBS)));
function errors(design, rateOn, other, judge) {
  const rules = [...Array(RULES).fill({ chanceOn: () => 0.95, rateOn }), other];
  const { verdicts, trueRate } = playPool({
    design: { ...design, maxRuns: FEW_JOBS, poolMaxRuns: 0 },
    rules,
    jobs: FEW_JOBS,
    random,
  });
  return means((id) => judge(verdicts[id], () => trueRate(id)), RULES);
}
const worstOf = (design, rates, other, judge) =>
  meansAt(spreads(rates), (setting) => errors(design, setting, other, judge), RUNS);
const atMost = 0.05;

console.log(`Jobs of unequal difficulty, worst setting, ${RUNS * RULES} checks a setting:`);
const buckets = worstOf(COMPLIANCE, [0.39, 0.59, 0.79, 0.81], undecided(0.7), (verdict, rate) => ({
  wrong: isWrongBucket(verdict, rate()),
  missed: isOutside(verdict.present.interval, rate()),
  differs: ['helps', 'harms'].includes(verdict.effect),
}));
share('A settled bucket is wrong', worst(buckets, 'wrong'), { atMost });
share('The interval misses', worst(buckets, 'missed'), { atMost });
share('Equal arms are said to differ', worst(buckets, 'differs'), { atMost });

const gates = worstOf({ kind: 'check', minCompliance: 0.8 }, [0.69, 0.91], undecided(0.8), ({ gate }, rate) => ({
  passes: gate === 'pass' && rate() <= 0.7,
  fails: gate === 'fail' && rate() >= 0.9,
}));
share('A check at 70% or less passes a gate at 80%', worst(gates, 'passes'), { atMost });
share(`Any of ${RULES} checks at 90% or more fails it`, RULES * worst(gates, 'fails'), { atMost });

const decay = worstOf({ kind: 'decay', depths: [0, 50_000] }, [0.6, 0.8], undecided(0.7), ({ decays }) => ({
  decays: decays === true,
}));
share('A stable rule is said to decay', worst(decay, 'decays'), { atMost });

// The two arms are alike on the first jobs, and differ only on the later ones.
const lateGap = (gap, arm) => (job, series) => (series.arm === arm && job >= FEW_JOBS / 2 ? 1 - 2 * gap : 1);
const missedGap = (design, rateOn, isMissed) =>
  means(() => errors(design, rateOn, undecided(0.3), (verdict) => ({ missed: isMissed(verdict) })), RUNS).missed;
share(
  'A gap of 20 points is called redundant',
  missedGap(
    COMPLIANCE,
    lateGap(0.2, 'hidden'),
    ({ effect, hidden }) => effect === 'redundant' && hidden.assigned === FEW_JOBS,
  ),
  { atMost },
);
share(
  'A change of 35 points is called unchanged',
  missedGap(
    { kind: 'compare' },
    lateGap(0.35, 'after'),
    ({ change, after }) => change === 'unchanged' && after.assigned === FEW_JOBS,
  ),
  { atMost },
);

const edits = worstOf({ kind: 'compare' }, [0.6], undecided(0.5), ({ change }) => ({
  worse: change === 'worse',
}));
share(`Any of ${RULES} unchanged checks is said to be worse`, RULES * worst(edits, 'worse'), { atMost });
