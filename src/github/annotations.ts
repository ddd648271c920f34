import { gateOf } from '../report/exit-code.js';
import type { Summary } from '../report/types.js';
import { findingsOf } from '../report/view/findings.js';
import { inertLine } from '../text/terminal.js';

/** A workflow command for each check that keeps the build from being green, at its rule's line. */
export function annotationsOf(summary: Summary): string[] {
  return findingsOf(summary).flatMap(({ result, rule, name, kind, advice }) => {
    const gate = gateOf(result, summary.mode);
    if (gate === undefined || gate === 'pass') return [];
    const title = `${name}${kind === 'asked' ? ' (asked)' : ''}${summary.simulated ? ' (simulated)' : ''}`;
    const properties = { ...(rule && { file: rule.file, line: rule.line, endLine: rule.endLine }), title };
    const listed = Object.entries(properties).map(([key, value]) => `${key}=${escaped(String(value), /[%:,]/g)}`);
    return [`::${gate === 'fail' ? 'error' : 'warning'} ${listed.join(',')}::${escaped(advice.text, /%/g)}`];
  });
}

function escaped(text: string, special: RegExp): string {
  return inertLine(text).replace(special, encodeURIComponent);
}
