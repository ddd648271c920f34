import { EXIT } from '../exit-codes.js';
import type { Gate } from '../experiments/types.js';
import { judgedIn } from '../stats/count.js';
import type { Summary } from './types.js';
import { talliesOf, type Result } from './view/tallies.js';

export function exitCodeOf(summary: Summary): number {
  if (summary.stopped === 'interrupted') return EXIT.interrupted;
  const results: Result[] = summary.results;
  const gates = results.map((result) => gateOf(result, summary.mode));
  if (gates.includes('fail')) return EXIT.failed;
  if (summary.stopped === 'outage' || gates.includes('unmeasured')) return EXIT.unmeasured;
  // A gate whose checks are all exempt needs no trial.
  if (gates.length > 0 && gates.every((gate) => gate === 'pass') && summary.mode === 'check') return 0;
  if (summary.mode === 'compare' && summary.edit?.isEmpty && summary.calls === 0) return 0;
  return results.some((result) => talliesOf(result).some(({ tally }) => judgedIn(tally) > 0)) ? 0 : EXIT.unmeasured;
}

/** What a result means for a build. Without a gate, nothing. */
export function gateOf(result: Result, mode: Summary['mode']): Gate | undefined {
  if ('change' in result) return mode === 'compare' && result.change === 'worse' ? 'fail' : undefined;
  return 'gate' in result ? result.gate : undefined;
}
