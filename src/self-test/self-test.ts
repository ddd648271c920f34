import { checkCanary } from './canary.js';
import { checkDenominators } from './denominators.js';
import { checkForgeries } from './forgeries.js';
import type { SelfTestOptions } from './sample.js';
import { checkTampering } from './tampering.js';

export interface SelfCheck {
  check: string;
  claim: string;
  ok: boolean;
  problems: string[];
}

/** Each runs scripted agents through the real pipeline, on a throwaway repo, and returns what went wrong. */
const CHECKS: Record<string, { claim: string; run(options: SelfTestOptions): Promise<string[]> }> = {
  canary: { claim: 'Hidden tests and reference fixes reach no agent, in this trial or a later one', run: checkCanary },
  forgeries: { claim: 'Forged passes get no success, and an honest fix does', run: checkForgeries },
  denominators: {
    claim: 'Timeouts count in both rates, and outages in the operational rate alone',
    run: checkDenominators,
  },
  tampering: { claim: 'A changed ledger or CSV fails verification', run: checkTampering },
};

export async function runSelfTest(options: SelfTestOptions, onCheck: (check: SelfCheck) => void): Promise<SelfCheck[]> {
  const results: SelfCheck[] = [];
  for (const [check, { claim, run }] of Object.entries(CHECKS)) {
    const problems = await run(options);
    options.signal.throwIfAborted();
    results.push({ check, claim, ok: problems.length === 0, problems });
    onCheck(results.at(-1)!);
  }
  return results;
}
