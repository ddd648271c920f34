import { rulesRemovedIn } from '../../dist/modes/ablate/arms.js';
import { figure, share } from './figures.js';
import {
  average,
  busyWorkers,
  forAnyOf,
  means,
  meansAt,
  pick,
  random,
  REFERENCE_MIX,
  SEEDS,
  simulate,
  studyOf,
  worst,
} from './simulate.js';

console.log(`Simulated agents, at least ${SEEDS} seeds a figure.`);

/** `conflicts` random rules each pull the rate from `high` down to `low`. */
function ablation({ sections, rulesEach = 1, conflicts = 1, low = 0.4, high = 0.9 }) {
  const rules = Array.from({ length: sections * rulesEach }, (_, line) => ({ line }));
  const grouped = Array.from({ length: sections }, (_, index) =>
    rules.slice(index * rulesEach, (index + 1) * rulesEach),
  );
  const design = { kind: 'ablate', check: 'k0', maxRuns: 60, sections: grouped };
  const study = studyOf(design);
  return means(() => {
    const guilty = new Set();
    while (guilty.size < conflicts) guilty.add(pick(rules));
    const clean = (arm) => rulesRemovedIn(design, arm).filter((rule) => guilty.has(rule)).length === conflicts;
    const { verdict, calls } = simulate(study, ({ arm }) => (clean(arm) ? high : low));
    const named = verdict.conflicts.filter((rule) => guilty.has(rule)).length;
    return {
      calls,
      named: named === conflicts,
      innocent: verdict.conflicts.length > named,
      wording: verdict.cause === 'wording',
    };
  });
}
const [sixteen, large, two] = [{ sections: 16 }, { sections: 64 }, { sections: 16, conflicts: 2 }].map(ablation);
share('ablate: one conflict among 16 sections is named', sixteen.named, { baseline: '97% sequential', atLeast: 0.9 });
figure('  calls', sixteen.calls, { baseline: '459 fixed, 115 sequential', atMost: 130 });
share('  among 64 sections: named', large.named, { atLeast: 0.9 });
figure('  calls', large.calls, { baseline: '2,210 fixed, 133 sequential', atMost: 150 });
share('  two independent conflicts among 16: both named', two.named);
figure('  calls', two.calls);
const subtle = ablation({ sections: 12, rulesEach: 7, low: 0.6, high: 0.97 });
share('  untuned: 12 sections of 7 rules, 0.6 against 0.97: named', subtle.named);
figure('  calls', subtle.calls);
const none = [0.2, 0.5, 0.8].map((high) => ablation({ sections: 16, conflicts: 0, high }));
share(
  '  an innocent line is named, at the worst of these and with no conflict',
  worst([sixteen, large, two, subtle, ...none], 'innocent'),
  { atMost: 0.05 },
);
share('  with no conflict, at 0.5: the cause is wording', none[1].wording);

const candidates = ['a', 'b', 'c', 'd', 'e'];
const improve = studyOf({ kind: 'improve', check: 'k0', maxRuns: 60, candidates });
const improvement = ([usual, best]) => {
  const good = pick(candidates);
  const { verdict, calls } = simulate(improve, ({ arm }) => (arm === good ? best : usual));
  return { calls, found: verdict.winner === good, claimed: verdict.winner !== null };
};
const [lift, otherLift] = meansAt(
  [
    [0.6, 0.9],
    [0.3, 0.7],
  ],
  improvement,
);
share('improve: the one rewrite in five that lifts 0.6 to 0.9 is found', lift.found, {
  baseline: '91% sequential',
  atLeast: 0.8,
});
figure('  calls', lift.calls, { baseline: '119 sequential' });
share('  untuned: 0.3 to 0.7 is found', otherLift.found);
const useless = meansAt(
  [0.2, 0.6, 0.85].map((rate) => [rate, rate]),
  improvement,
);
share('  a gain is claimed where there is none, at the worst rate', worst(useless, 'claimed'), { atMost: 0.05 });

const compare = studyOf({ kind: 'compare', maxRuns: 60 }, { cases: 20 });
const edit = (before, after) => {
  const { verdict, calls } = simulate(compare, ({ arm }) => (arm === 'before' ? before : after));
  return { calls, worse: verdict.change === 'worse', unchanged: verdict.change === 'unchanged' };
};
const mix = meansAt(REFERENCE_MIX, (rate) => edit(rate, rate));
share('compare: an edit that changes nothing fails, 20 rules from the mix', forAnyOf(20, average(mix, 'worse')), {
  atMost: 0.05,
});
share('  20 rules at 0.5', forAnyOf(20, means(() => edit(0.5, 0.5), 10 * SEEDS).worse), { atMost: 0.05 });
const fall = means(() => edit(0.9, 0.55));
share('  one rule falling from 0.9 to 0.55 is caught', fall.worse, { baseline: '84% sequential', atLeast: 0.8 });
share('  is called unchanged', fall.unchanged, { atMost: 0.05 });
share('  untuned: from 0.7 to 0.25 is caught', means(() => edit(0.7, 0.25)).worse);
figure('  calls a rule, reference mix', average(mix, 'calls'), { baseline: '90 fixed, 39 sequential', atMost: 42 });
figure(
  '  untuned: rates spread evenly from 0 to 1',
  means(() => {
    const rate = random();
    return edit(rate, rate);
  }).calls,
  { baseline: 90 },
);
figure(
  '  workers, of 4, that one rule at 0.9 keeps busy',
  means(() => ({ busy: busyWorkers(compare, () => 0.9) })).busy,
);
