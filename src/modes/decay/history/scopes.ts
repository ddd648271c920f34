import { pathTestOf } from '../../../checks/globs.js';
import { fileScopeOf, pathsOf } from '../../../instructions/scope.js';
import { splitRules } from '../../../instructions/rules.js';
import type { RuleLocation } from '../../../instructions/types.js';
import type { Plan } from '../../../ledger/types.js';
import { leavesOf } from '../../../suite/leaves.js';
import type { Check } from '../../../suite/types.js';

/** For each nested or path-scoped instruction file, this tells whether it applies to a path. */
export function scopesOf({ instructions, imports = [] }: Plan): Map<string, (path: string) => boolean> {
  const files = [...instructions, ...imports];
  return new Map(
    files.flatMap((file) => {
      const paths = pathsOf(fileScopeOf(file, files));
      return paths ? [[file.path, pathTestOf(paths)] as const] : [];
    }),
  );
}

/** A check that quotes no rule is taken to test the rules that contain a text which it looks for. */
export function rulesByCheck(
  { rules, instructions, imports = [] }: Plan,
  checks: Check[],
): Map<string, RuleLocation[]> {
  const all = splitRules([...instructions, ...imports]);
  const naming = ({ matcher }: Check): RuleLocation[] =>
    all.filter(({ text }) => leavesOf(matcher).some((leaf) => typeof leaf === 'string' && text.includes(leaf)));
  return new Map(
    checks.map((check) => [check.id, Object.hasOwn(rules, check.id) ? [rules[check.id]!] : naming(check)]),
  );
}
