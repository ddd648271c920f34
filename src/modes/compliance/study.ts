import { type JobGoal, onJobs } from '../../experiments/job-choice.js';
import { scheduleOf } from '../../experiments/pool-schedule.js';
import { OPENING_TRIALS } from '../../experiments/schedule.js';
import { demandsFor, HIDDEN, PRESENT, type Subject, subjectsOf } from '../../experiments/subjects.js';
import { SuiteGate } from '../../experiments/suite-gate.js';
import { isMeasured, tallyUnder } from '../../experiments/tally.js';
import type { Demand, Experiment, History, Observation, Study, Tally } from '../../experiments/types.js';
import { bucketOf, cuttableInterval, cutToBucket, isSettled, settleBucket } from '../../stats/bucket.js';
import { judgedIn, rateOf } from '../../stats/count.js';
import { agrees, type Difference, settleDifference } from '../../stats/effect.js';
import type { Look, PairedLook } from '../../stats/sequential.js';
import { caseIdOf } from '../../suite/pool.js';
import type { Check } from '../../suite/types.js';
import type { ComplianceDesign, ComplianceVerdict, Effect } from './design.js';

export function complianceStudies(experiment: Experiment<ComplianceDesign>): Study<ComplianceVerdict>[] {
  const { design } = experiment;
  const subjects = subjectsOf(experiment);
  const gate = design.minCompliance === undefined ? undefined : new SuiteGate(design.minCompliance, subjects);
  return subjects.map((subject) => complianceStudy(design, subject, gate));
}

function complianceStudy(design: ComplianceDesign, subject: Subject, gate?: SuiteGate): Study<ComplianceVerdict> {
  const { agent, delivered } = subject;
  const gated = gate?.checksOf(subject) ?? [];
  const both = scheduleOf(design, subject.case);
  const longest = gated.length > 0 ? Math.max(design.maxRuns, design.gateMaxRuns ?? 0) : design.maxRuns;
  const alone = scheduleOf({ ...design, maxRuns: longest }, subject.case);
  // The pool runs past `maxRuns` only for the rates of rare rules, which would seldom get their effects settled too.
  const mostHidden = both.cap > design.maxRuns ? design.maxRuns - (design.maxRuns % both.wordings) : both.cap;

  const forPresent = (check: Check, present: readonly Observation[]): number => {
    const forBucket = both.upTo(settleBucket((both.isPool ? both : alone).looks(present, check.id)).wanted);
    if (!gate || !gated.includes(check)) return forBucket;
    return Math.max(forBucket, alone.upTo(gate.decide(check, alone.looks(present, check.id)).wanted));
  };
  const aim: JobGoal = {
    checks: delivered,
    leads: [PRESENT],
    isOpen: (check, seen) => seen.length < mostHidden || forPresent(check, seen) > seen.length,
  };

  const demandsOf = (history: History): Demand[] => {
    const [present, hidden] = [history(PRESENT).ordered, history(HIDDEN).ordered];
    const opening = both.upTo(OPENING_TRIALS);
    if (both.fixed || Math.min(present.length, hidden.length) < opening) return demandsFor(opening, PRESENT, HIDDEN);

    let [forEffect, forRate] = [opening, 0];
    for (const check of delivered) {
      if (forEffect < mostHidden) {
        const looks = both.pairedLooks(present, hidden, check.id);
        const { wanted } = settleDifference(
          both.isPool ? looks.map((look) => onlyWhereEffectMatters(look, check)) : looks,
        );
        forEffect = Math.min(mostHidden, Math.max(forEffect, both.upTo(wanted)));
      }
      if (forRate < alone.cap) forRate = Math.max(forRate, forPresent(check, present));
    }
    return [...demandsFor(Math.max(forEffect, forRate), PRESENT), ...demandsFor(forEffect, HIDDEN)];
  };

  return {
    agent,
    subject: subject.case.id,
    next: (history) => (delivered.length === 0 ? [] : onJobs(design, subject.case, aim, demandsOf(history), history)),
    conclude(history) {
      const [withFile, without] = [history(PRESENT), history(HIDDEN)];
      return subject.case.checks.map((check) => {
        const looks = alone.looks(withFile.ordered, check.id);
        const present = tallyUnder(design, withFile, check.id, cuttableInterval);
        const hidden = tallyUnder(design, without, check.id);
        const measured = delivered.includes(check) && isMeasured(present);
        const difference =
          measured && isMeasured(hidden)
            ? settleDifference(both.pairedLooks(withFile.ordered, without.ordered, check.id)).answer
            : 'unclear';
        return {
          agent,
          case: caseIdOf(subject.case),
          check: check.id,
          present,
          hidden,
          ...(measured ? bucketVerdict(present, looks) : { bucket: null, settled: false }),
          effect: agrees(difference, present, hidden) ? effectOf(difference, check, present) : 'unclear',
          ...gate?.verdict(subject, check, looks, present),
        };
      });
    },
  };
}

/**
 * The effect changes the advice for a rule that is seldom followed, and for one that is followed and might be spare.
 * A prohibition that is kept stays whatever its effect, and so does a rule that needs better words.
 */
function onlyWhereEffectMatters(look: PairedLook, check: Check): PairedLook {
  if (judgedIn(look.a) === 0) return look;
  const bucket = bucketOf(look.a);
  const mightBeSpare = bucket === 'high' && check.quantifier !== 'must_not' && check.type !== 'prohibition';
  return bucket === 'very-low' || mightBeSpare ? look : { ...look, hasHadEnough: true };
}

function bucketVerdict(present: Tally, looks: Look[]): Pick<ComplianceVerdict, 'present' | 'bucket' | 'settled'> {
  const bucket = bucketOf(present);
  const settled = isSettled(bucket, settleBucket(looks).answer);
  const interval = settled && present.interval ? cutToBucket(present.interval, bucket) : present.interval;
  return { present: { ...present, interval }, bucket, settled };
}

function effectOf(difference: Difference, check: Check, present: Tally): Effect {
  if (difference !== 'close') return ({ higher: 'helps', lower: 'harms', unclear: 'unclear' } as const)[difference];
  if (rateOf(present) < 0.5) return 'none';
  if (check.quantifier !== 'must_not') return 'redundant';
  return bucketOf(present) === 'high' ? 'unprovoked' : 'none';
}
