import type { Problem } from '../instructions/problem.js';
import type { View } from '../report/view/view.js';
import { inertLine } from '../text/terminal.js';

export type Level = 'error' | 'warning';

/** Returns a workflow command for each check that keeps the build from being green, at the offending line or else at its rule's. */
export function annotationsOf({ findings, simulated }: View): string[] {
  return findings.flatMap(({ gate, rule, blamed, name, kind, advice }) => {
    if (gate === undefined || gate === 'pass') return [];
    const title = `${name}${kind === 'asked' ? ' (asked)' : ''}${simulated ? ' (simulated)' : ''}`;
    const properties = { ...(blamed ?? (rule && { file: rule.file, line: rule.line, endLine: rule.endLine })), title };
    return [annotation(gate === 'fail' ? 'error' : 'warning', properties, advice)];
  });
}

export function problemAnnotations(problems: readonly Problem[], level: Level): string[] {
  const title = 'The repo contradicts this';
  return problems.map(({ file, line, text, fix }) =>
    annotation(level, { file, line, title }, `${text.replace(/\.?$/, '.')} ${fix}`),
  );
}

function annotation(level: Level, properties: object, message: string): string {
  const listed = Object.entries(properties).map(([key, value]) => `${key}=${escaped(String(value), /[%:,]/g)}`);
  return `::${level} ${listed.join(',')}::${escaped(message, /%/g)}`;
}

function escaped(text: string, special: RegExp): string {
  return inertLine(text).replace(special, encodeURIComponent);
}
