import type { RuleLocation } from './types.js';

/** A statement of an instruction file that the repo contradicts. */
export interface Problem {
  file: string;
  line: number;
  kind: 'path' | 'command' | 'glob' | 'style';
  /** The path, command or glob as it is written, or the style that is asked for. */
  name: string;
  /** One sentence that says what is wrong. */
  text: string;
  /** One sentence that gives the edit. */
  fix: string;
}

/** Returns the problems that lie within a rule's lines. */
export function problemsOf(rule: Omit<RuleLocation, 'text'>, problems: readonly Problem[] = []): Problem[] {
  return problems.filter(({ file, line }) => file === rule.file && line >= rule.line && line <= rule.endLine);
}
