import type { ModelRequest } from '../../../agents/stand-in/types.js';
import { fixForOnDemand } from '../../../delivery/fixes.js';
import { Received } from '../../../delivery/received.js';
import type { Loss } from '../../../delivery/types.js';
import { splitRules } from '../../../instructions/rules.js';
import type { RuleLocation } from '../../../instructions/types.js';
import type { Plan } from '../../../ledger/types.js';

const received = new WeakMap<ModelRequest, Received>();

export function holdsAny(request: ModelRequest, rules: readonly RuleLocation[]): boolean {
  if (!received.has(request)) received.set(request, new Received(request.text));
  return rules.some(({ text }) => received.get(request)!.holds(text));
}

/** Finds the checks whose rule the model has at depth 0, and no longer has after a summary that leaves it out. */
export function lostInCompaction(
  { instructions, imports = [] }: Plan,
  agent: string,
  rules: Map<string, RuleLocation[]>,
  { before, after }: Record<'before' | 'after', ModelRequest>,
): Record<string, Loss> {
  const files = [...instructions, ...imports];
  const kept = splitRules(instructions).find((rule) => !rule.file.includes('/') && holdsAny(after, [rule]))?.file;
  const lost = [...rules].filter(([, some]) => holdsAny(before, some) && !holdsAny(after, some));
  return Object.fromEntries(
    lost.map(([id, some]): [string, Loss] => {
      const path = some.find((rule) => holdsAny(before, [rule]))!.file;
      const fix = fixForOnDemand(
        files.find((file) => file.path === path)!,
        files,
        kept,
      );
      return [id, { when: 'compaction', reason: `After a compaction, ${agent} does not send ${path} again.`, fix }];
    }),
  );
}
