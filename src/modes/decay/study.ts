import { onJobs } from '../../experiments/job-choice.js';
import { scheduleOf } from '../../experiments/pool-schedule.js';
import type { Schedule } from '../../experiments/schedule.js';
import { areMet, demandsFor, largestDemands, PRESENT, type Subject, subjectsOf } from '../../experiments/subjects.js';
import { countOf, isMeasured } from '../../experiments/tally.js';
import type { Demand, Experiment, Gate, History, Observation, Series, Study } from '../../experiments/types.js';
import { effectiveCount } from '../../stats/clusters.js';
import { type Count, rateOf } from '../../stats/count.js';
import { type DepthLook, screeningTest, settleDrop, SHALLOW_PER_DEEP } from '../../stats/decay.js';
import { dropGateCap, LARGE_GAP, settleDropGate } from '../../stats/duel.js';
import { gateMargins } from '../../stats/gate.js';
import type { Look } from '../../stats/sequential.js';
import { caseIdOf } from '../../suite/pool.js';
import type { Check } from '../../suite/types.js';
import { depthOf, withoutCompacted } from './compacted.js';
import { type DecayDesign, type DecayVerdict, paddingModeOf } from './design.js';
import { countsBySummary } from './summaries.js';

const FIRST_TRIALS = 3;
/** Once a drop is shown, each lesser depth gets this many trials, to see where the drop starts. */
const ONSET_TRIALS = 10;

interface Setting {
  design: DecayDesign;
  /** The depths ascend, and leave out depth 0. */
  padded: Series[];
  screen: ReturnType<typeof screeningTest>;
  suiteSize: number;
}

interface Assessment {
  demands: Demand[];
  /** This is the deepest depth that fits the context without a compaction. It is the one compared with depth 0. */
  tested?: Series;
  decays: boolean | null;
  gate: Gate;
}

/**
 * The defaults under which a gate on a drop keeps its promise to a suite of this many checks. `padFrom` is well under
 * the drop to catch, since a rule near that rate could otherwise be neither padded nor shown to be too low to matter.
 */
export function dropGateDefaults(maxDrop: number, checks: number): { maxRuns: number; padFrom: number } {
  return { maxRuns: dropGateCap(maxDrop, checks), padFrom: gateMargins(maxDrop).upper / 2 };
}

export function decayStudies(experiment: Experiment<DecayDesign>): Study<DecayVerdict>[] {
  const { design } = experiment;
  const subjects = subjectsOf(experiment);
  const depths = [...new Set(design.depths)].filter((depth) => depth > 0).sort((a, b) => a - b);
  // Under a gate, a rule goes unpadded only if its rate is too low to fall by as much as the gate must catch.
  const toCatch = design.maxDrop === undefined ? undefined : gateMargins(design.maxDrop).upper;
  const setting: Setting = {
    design,
    padded: depths.map((depth) => ({ ...PRESENT, depth })),
    screen:
      toCatch === undefined
        ? screeningTest(0.5, 0.6, 0.05)
        : screeningTest(design.padFrom ?? Math.min(toCatch, 0.5), toCatch, 0.01),
    suiteSize: subjects.flatMap(({ delivered }) => delivered).filter((check) => check.minCompliance !== 0).length,
  };
  return subjects.map((subject) => decayStudy(setting, subject));
}

function decayStudy(setting: Setting, subject: Subject): Study<DecayVerdict> {
  const { design, padded } = setting;
  const schedule = scheduleOf(design, subject.case);
  const mode = paddingModeOf(design, subject.agent);
  return {
    agent: subject.agent,
    subject: subject.case.id,
    next(all) {
      const history = withoutCompacted(all, mode);
      const demands =
        schedule.fixed && subject.delivered.length > 0
          ? demandsFor(schedule.cap, PRESENT, ...padded)
          : largestDemands(subject.delivered.flatMap((check) => examine(setting, schedule, history, check).demands));
      return onJobs(design, subject.case, { checks: subject.delivered, leads: [PRESENT] }, demands, history);
    },
    conclude: (all) =>
      subject.case.checks.map((check) => {
        const history = withoutCompacted(all, mode);
        const depths = [PRESENT, ...padded].map((series) => depthOf(design, mode, all, series, check.id));
        const usable = subject.delivered.includes(check) && isMeasured(depths[0]!);
        const assessment = usable ? examine(setting, schedule, history, check) : undefined;
        const gate = check.minCompliance === 0 ? 'pass' : gateOf(assessment, depths);
        return {
          agent: subject.agent,
          case: caseIdOf(subject.case),
          check: check.id,
          mode,
          depths,
          ...(assessment
            ? curveOf(assessment, depths)
            : { decays: null, drop: null, holdsTo: null, failsAtDepthZero: false }),
          ...(design.maxDrop !== undefined && { gate }),
        };
      }),
  };
}

/** One check, and the trials of its case so far. */
interface Examined {
  id: string;
  schedule: Schedule;
  history: History;
}

function examine(setting: Setting, schedule: Schedule, history: History, check: Check): Assessment {
  const { design, padded, screen, suiteSize } = setting;
  const examined = { id: check.id, schedule, history };
  const shallow = history(PRESENT).ordered;
  const screening = screen(schedule.looks(shallow, check.id));
  const forScreening = demandsFor(schedule.upTo(screening.wanted), PRESENT);
  if (screening.answer === 'failing' && !schedule.fixed) return { demands: forScreening, decays: null, gate: 'pass' };
  if (screening.answer === 'open' && !schedule.fixed)
    return { demands: forScreening, decays: null, gate: 'unmeasured' };

  const { tested, demands: forFit } = deepestThatFits(padded, examined);
  if (!tested) return { demands: [...forScreening, ...forFit], decays: null, gate: 'unmeasured' };

  const { drop, demands: forDrop } = testDrop(design, tested, examined);
  const forOnset = drop.decays ? onsetDemands(padded.slice(0, padded.indexOf(tested)), drop.at.shallow, examined) : [];
  const demands = [...forScreening, ...forFit, ...forDrop, ...forOnset];
  if (design.maxDrop === undefined || check.minCompliance === 0)
    return { demands, tested, decays: drop.decays, gate: 'unmeasured' };

  const looks = schedule.pairedLooks(shallow, history(tested).ordered, check.id);
  const gate = settleDropGate(looks, design.maxDrop, suiteSize);
  const forGate = demandsFor(schedule.upTo(gate.wanted), PRESENT, tested);
  return { demands: [...demands, ...forGate], tested, decays: drop.decays, gate: gate.answer };
}

/** A few trials at each depth show which depths overflow. `tested` is missing until those are in, or if all overflow. */
function deepestThatFits(
  padded: Series[],
  { id, schedule, history }: Examined,
): { tested?: Series; demands: Demand[] } {
  const firstTrials = schedule.fixed ? Math.min(FIRST_TRIALS, schedule.cap) : schedule.upTo(FIRST_TRIALS);
  const overflows = (series: Series): boolean => {
    const { ordered, compacted } = history(series);
    const first = ordered.slice(0, firstTrials);
    return first.length === firstTrials && first.every((one) => one[id] === 'outage' || compacted?.has(one));
  };
  const deepest = padded.findLast((series) => !overflows(series));
  const isKnown = deepest && areMet(demandsFor(firstTrials, deepest), history);
  return { tested: isKnown ? deepest : undefined, demands: demandsFor(firstTrials, ...padded) };
}

function testDrop(
  design: DecayDesign,
  tested: Series,
  { id, schedule, history }: Examined,
): { drop: ReturnType<typeof settleDrop>['answer']; demands: Demand[] } {
  const [shallow, deep] = [history(PRESENT).ordered, history(tested).ordered];
  // Further unpadded trials of the pool would be of other jobs, which may be easier.
  const shallowPerDeep = schedule.isPool ? 1 : SHALLOW_PER_DEEP;
  const looks = schedule.isPool
    ? schedule.pairedLooks(shallow, deep, id).map((look): DepthLook => Object.assign(look, look.b, { shallow: look.a }))
    : againstShallow(schedule.looks(deep, id), schedule.looks(shallow, id));
  const sharesSummaries = design.padding?.mode === 'compact';
  const compared = sharesSummaries && schedule.isPool ? pairedWith(shallow, deep, id) : deep;
  const { answer: drop, wanted } = settleDrop(
    sharesSummaries
      ? looks.map((look) => ({ ...look, ...effectiveCount(countsBySummary(compared.slice(0, look.trials), id)) }))
      : looks,
  );
  const deepTrials = schedule.upTo(wanted);
  const shallowTrials = schedule.upTo(deepTrials * shallowPerDeep);
  return { drop, demands: [...demandsFor(deepTrials, tested), ...demandsFor(shallowTrials, PRESENT)] };
}

function againstShallow(deep: Look[], shallow: Look[]): DepthLook[] {
  return deep.flatMap((look) => {
    const against = shallow.find(({ trials, kind }) => kind !== 'interim' || trials >= look.trials * SHALLOW_PER_DEEP);
    return against ? [Object.assign(look, { shallow: against })] : [];
  });
}

/** Goes up from the deepest of the lesser depths, until one shows no drop. */
function onsetDemands(lesser: Series[], shallow: Count, { id, schedule, history }: Examined): Demand[] {
  const onsetTrials = schedule.upTo(ONSET_TRIALS);
  const demands: Demand[] = [];
  for (const series of lesser.toReversed()) {
    demands.push(...demandsFor(onsetTrials, series));
    const trials = history(series).ordered.slice(0, onsetTrials);
    if (trials.length < onsetTrials || !dropSeen(shallow, countOf(trials, id))) break;
  }
  return demands;
}

/** Blanks the deep trials whose job was not judged at depth 0, as the looks of the pool do. */
function pairedWith(shallow: readonly Observation[], deep: readonly Observation[], id: string): Observation[] {
  return deep.map((one, slot) => (shallow[slot]?.[id] === 'passed' || shallow[slot]?.[id] === 'failed' ? one : {}));
}

type Depths = DecayVerdict['depths'];

function curveOf(
  { tested, decays }: Assessment,
  [shallow, ...padded]: Depths,
): Pick<DecayVerdict, 'decays' | 'drop' | 'holdsTo' | 'failsAtDepthZero'> {
  const measured = padded.filter(isMeasured);
  const deepest = measured.at(-1);
  const drop = deepest ? rateOf(shallow!) - rateOf(deepest) : null;
  const failsAtDepthZero = rateOf(shallow!) < 0.5;
  // Trials after the decision, run for other checks, can leave the rates saying something else.
  const stands = drop !== null && deepest?.tokens === tested?.depth && (decays ? drop > 0 : drop < LARGE_GAP);
  const verdict = stands && (decays || !failsAtDepthZero) ? decays : null;
  const holding = measured.findLast((depth) =>
    depth === deepest && verdict !== null ? !verdict : !dropSeen(shallow!, depth),
  );
  return { decays: verdict, drop, holdsTo: failsAtDepthZero ? null : (holding?.tokens ?? 0), failsAtDepthZero };
}

/** A gate can fail on a lesser depth, but passes only on the deepest that was asked for. */
function gateOf(assessment: Assessment | undefined, depths: Depths): Gate {
  if (!assessment?.tested) return assessment?.gate ?? 'unmeasured';
  const tested = depths.find(({ tokens }) => tokens === assessment.tested?.depth)!;
  return isMeasured(tested) && (assessment.gate === 'fail' || tested === depths.at(-1))
    ? assessment.gate
    : 'unmeasured';
}

function dropSeen(shallow: Count, deep: Count): boolean {
  return rateOf(shallow) - rateOf(deep) >= LARGE_GAP / 2;
}
