import type { AuditResult } from '../../audit/types.js';
import { formatPlace } from '../../errors.js';
import { type Problem, problemsOf } from '../../instructions/problem.js';
import { type Advice, advice } from '../../report/advice/advice.js';
import {
  contradictedAdvice,
  deliveryAdvice,
  fadingAdvice,
  lackedText,
  maintainersAdvice,
} from '../../report/advice/causes.js';
import { SOURCE_LABELS } from '../../report/past-work.js';
import { judgedIn } from '../../stats/count.js';
import type { Check } from '../../suite/types.js';
import { clipLine } from '../../text/clip.js';
import type { Verdict } from './types.js';

/** With fewer failures than this, it means little that no work passed. */
const LEAST_FAILURES_TO_DOUBT = 5;

interface Audited {
  check: Check;
  verdict: Verdict;
  /** The verdict is about this one of the `results`. */
  main: AuditResult;
  results: AuditResult[];
  problems: Problem[];
}

export function auditAdvice(audited: Audited): Advice {
  const { verdict, main, results } = audited;
  const [first] = main.violations;
  if (main.source === 'diff' && first) {
    const step = first.file ? `Change ${formatPlace({ file: first.file, line: first.line })}.` : 'Add what is missing.';
    return advice(
      'violated',
      `This change breaks the rule: “${clipLine(first.text, 200).replaceAll('`', "'")}”.`,
      step,
    );
  }
  switch (verdict) {
    case 'doubted':
    case 'broken':
      return brokenAdvice(audited);
    case 'byOthers': {
      const others = results.find(({ source }) => source === 'other-commits')!;
      return advice('by-others', brokenText(others), 'An agent may have written them without signing.');
    }
    case 'untried':
      return main.tally.outages > 0
        ? advice('outages', `It could not be graded: ${main.unknown?.reason}`)
        : advice('no-occasion', 'Audit again once there is newer work.');
    case 'kept':
      return advice('leave', 'Nothing to change.');
  }
}

function brokenAdvice({ check, main, results, problems }: Audited): Advice {
  const { tally, violations, lacked } = main;
  const rule = main.rule ?? undefined;
  const cause =
    (rule && contradictedAdvice(problemsOf(rule, problems))) ??
    deliveryAdvice(lacked, tally.failed) ??
    maintainersAdvice(results.find(({ source }) => source === 'other-commits')?.tally, check, rule);
  if (cause) return cause;

  if (2 * violations.filter(({ askedFor }) => askedFor).length > violations.length) {
    const place = rule ? ` at ${formatPlace(rule)}` : '';
    return advice(
      'asked-for',
      brokenText(main),
      'Mostly the user had named the thing.',
      `Write that exception into the rule${place}.`,
    );
  }
  const neverPassed =
    tally.failed >= LEAST_FAILURES_TO_DOUBT &&
    results.every((each) => each.tally.passed + each.beforeRule.passed === 0);
  const next =
    fadingAdvice(results, check) ??
    advice(
      'broken',
      `To see whether the file makes a difference to it, run \`agents-bench compliance --check ${check.id}\`.`,
    );
  return advice(
    next.code,
    brokenText(main),
    lacked && lackedText(lacked, tally.failed),
    neverPassed &&
      `No work ever passed, so the check at ${formatPlace(check.definedAt)} may be wrong: read the proof first.`,
    next.text,
  );
}

function brokenText({ source, tally }: AuditResult): string {
  return `${tally.failed} of ${judgedIn(tally)} ${SOURCE_LABELS[source]} break it.`;
}
