import { OPENING_TRIALS, Schedule } from '../../experiments/schedule.js';
import { demandsFor, PRESENT, type Subject, subjectsOf } from '../../experiments/subjects.js';
import { SuiteGate } from '../../experiments/suite-gate.js';
import { isMeasured, tallyUnder } from '../../experiments/tally.js';
import type { Experiment, Series, Study, Tally } from '../../experiments/types.js';
import { bucketOf, cuttableInterval, cutToBucket, isSettled, settleBucket } from '../../stats/bucket.js';
import { rateOf } from '../../stats/count.js';
import { agrees, type Difference, settleDifference } from '../../stats/effect.js';
import type { Look } from '../../stats/sequential.js';
import type { Check } from '../../suite/types.js';
import type { ComplianceDesign, ComplianceVerdict, Effect } from './design.js';

const HIDDEN: Series = { arm: 'hidden', depth: 0 };

export function complianceStudies(experiment: Experiment<ComplianceDesign>): Study<ComplianceVerdict>[] {
  const { design } = experiment;
  const subjects = subjectsOf(experiment);
  const gate = design.minCompliance === undefined ? undefined : new SuiteGate(design.minCompliance, subjects);
  return subjects.map((subject) => complianceStudy(design, subject, gate));
}

function complianceStudy(design: ComplianceDesign, subject: Subject, gate?: SuiteGate): Study<ComplianceVerdict> {
  const { agent, delivered } = subject;
  const gated = gate?.checksOf(subject) ?? [];
  const wordings = subject.case.prompts.length;
  const both = new Schedule(design, wordings);
  const longest = gated.length > 0 ? Math.max(design.maxRuns, design.gateMaxRuns ?? 0) : design.maxRuns;
  const alone = new Schedule({ ...design, maxRuns: longest }, wordings);

  return {
    agent,
    subject: subject.case.id,
    next(history) {
      if (delivered.length === 0) return [];
      const [present, hidden] = [history(PRESENT).ordered, history(HIDDEN).ordered];
      const opening = both.upTo(OPENING_TRIALS);
      if (both.fixed || Math.min(present.length, hidden.length) < opening) return demandsFor(opening, PRESENT, HIDDEN);

      let [forEffect, forBucket, forGate] = [opening, 0, 0];
      for (const check of delivered) {
        const looks = alone.looks(present, check.id);
        if (forEffect < both.cap) {
          forEffect = Math.max(forEffect, settleDifference(both.pairedLooks(present, hidden, check.id)).wanted);
        }
        if (forBucket < both.cap) forBucket = Math.max(forBucket, settleBucket(looks).wanted);
        if (gate && gated.includes(check)) forGate = Math.max(forGate, gate.decide(check, looks).wanted);
      }
      return [
        ...demandsFor(Math.max(both.upTo(Math.max(forEffect, forBucket)), alone.upTo(forGate)), PRESENT),
        ...demandsFor(both.upTo(forEffect), HIDDEN),
      ];
    },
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
          case: subject.case.id,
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

function bucketVerdict(present: Tally, looks: Look[]): Pick<ComplianceVerdict, 'present' | 'bucket' | 'settled'> {
  const bucket = bucketOf(present);
  const settled = isSettled(bucket, settleBucket(looks).answer);
  const interval = settled && present.interval ? cutToBucket(present.interval, bucket) : present.interval;
  return { present: { ...present, interval }, bucket, settled };
}

function effectOf(difference: Difference, check: Check, present: Tally): Effect {
  if (difference !== 'close') return ({ higher: 'helps', lower: 'harms', unclear: 'unclear' } as const)[difference];
  if (rateOf(present) < 0.5) return 'none';
  return check.quantifier === 'must_not' ? 'unprovoked' : 'redundant';
}
