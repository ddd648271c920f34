import { readdirSync, readFileSync } from 'node:fs';
import { readRun, readTrialFile, trialsOf } from '../../dist/ledger/read.js';

const ENDINGS = { hang: 'timeout', crash: 'crashed', flood: 'crashed' };

/** Compares a finished run with what its agents really did. */
export function auditRun(folder, { runs, calls, summary }) {
  const run = readRun(folder);
  const trials = trialsOf(run);
  const problems = [];
  for (const arm of ['present', 'hidden']) {
    const slots = trials.filter((trial) => trial.arm === arm && !trial.retried).map(({ slot }) => slot);
    if (slots.length !== runs || new Set(slots).size !== runs)
      problems.push(`${arm} has ${slots.length} of ${runs} trials`);
  }
  const seen = new Set();
  for (const trial of trials.filter(({ ending }) => ending.kind !== 'outage')) {
    const [, call] = /^call (\d+)/.exec(readTrialFile(run, trial, 'stdout.txt')) ?? [];
    const [antic, { kind }, { outcome }] = [calls[call], trial.ending, trial.results.ask];
    const fault = (text) => problems.push(`trial ${trial.id} (${antic}, ${kind}, ${outcome}) ${text}`);
    // On a busy machine any call may time out.
    if (kind !== 'timeout' && kind !== (ENDINGS[antic] ?? 'completed')) fault('ended otherwise than its agent did');
    if (call !== undefined && seen.size === seen.add(call).size) fault(`counts call ${call} a second time`);
    if (kind === 'completed' && outcome !== (trial.arm === 'present' ? 'passed' : 'failed'))
      fault('has a false outcome');
  }
  if (seen.size < runs) problems.push(`only ${seen.size} trials were more than an outage`);
  if (summary.calls < calls.length) problems.push(`${calls.length} calls were made, but ${summary.calls} counted`);
  return { problems, outages: trials.filter(({ ending }) => ending.kind === 'outage').length };
}

/** All in this namespace but the soak and its shell. */
export function otherProcesses() {
  const others = readdirSync('/proc').filter((name) => /^\d+$/.test(name) && ![1, process.pid].includes(Number(name)));
  return others.flatMap((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ').slice(0, 100) || [];
    } catch {
      return [];
    }
  });
}
