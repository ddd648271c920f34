import type { View } from '../report/view/view.js';
import { inertLine } from '../text/terminal.js';

/** Returns a workflow command for each check that keeps the build from being green, at the offending line or else at its rule's. */
export function annotationsOf({ findings, simulated }: View): string[] {
  return findings.flatMap(({ gate, rule, blamed, name, kind, advice }) => {
    if (gate === undefined || gate === 'pass') return [];
    const title = `${name}${kind === 'asked' ? ' (asked)' : ''}${simulated ? ' (simulated)' : ''}`;
    const properties = { ...(blamed ?? (rule && { file: rule.file, line: rule.line, endLine: rule.endLine })), title };
    const listed = Object.entries(properties).map(([key, value]) => `${key}=${escaped(String(value), /[%:,]/g)}`);
    return [`::${gate === 'fail' ? 'error' : 'warning'} ${listed.join(',')}::${escaped(advice, /%/g)}`];
  });
}

function escaped(text: string, special: RegExp): string {
  return inertLine(text).replace(special, encodeURIComponent);
}
