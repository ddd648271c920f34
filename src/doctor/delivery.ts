import { UserError } from '../errors.js';
import { splitRules } from '../instructions/rules.js';
import type { InstructionFile, RuleLocation } from '../instructions/types.js';
import type { Delivery } from '../ledger/types.js';
import type { Matcher } from '../suite/types.js';
import type { Workspaces } from '../workspace/types.js';
import { tryHiddenArm } from './hidden-arm.js';
import { refuseLeaks } from './leaks.js';
import { arrived, findMisses, type Search } from './misses.js';
import { probeWith, type Rehearsable } from './probe.js';
import type { Miss } from './types.js';

interface Tested {
  id: string;
  matcher?: Matcher;
}

interface DeliveryRequest {
  /** The instruction files, and the documents that they import. */
  files: readonly InstructionFile[];
  /** The rule of each check that quotes one, by the check's id. */
  rules: Record<string, RuleLocation>;
  cases: readonly { cwd?: string; checks: readonly Tested[] }[];
  /** Whether the run has a hidden arm. */
  hides: boolean;
  signal?: AbortSignal;
}

/**
 * Finds, at no cost, the checks whose rule never reaches this agent's model. Throws if the agent cannot run a command,
 * or if a rule reaches the model in the hidden arm.
 */
export async function proveDelivery(
  agent: Rehearsable,
  workspaces: Workspaces,
  { files, rules, cases, hides, signal }: DeliveryRequest,
): Promise<Delivery> {
  const probe = probeWith(agent, workspaces, signal);
  const all = splitRules(files);
  const undelivered: Record<string, string> = {};
  const [{ works, received }] = await Promise.all([
    tryHiddenArm(agent, workspaces, signal),
    probe(files, cases[0]?.cwd),
  ]);
  if (!works.command) {
    throw new UserError(
      `${agent.identity.key} cannot run a shell command in a trial, so its results would mean nothing.`,
      "Look for a permission or hook in the repo's or the agent's settings, and try again with `agents-bench doctor`.",
    );
  }
  for (const { cwd = '.', checks } of cases) {
    const hidden = hides && (cwd === '.' ? received : await probe([], cwd));
    const tested = checks.map((check) => ({
      id: check.id,
      candidates: Object.hasOwn(rules, check.id) ? [rules[check.id]!] : likelyRules(check, all),
    }));
    const context = { agent, sandbox: workspaces.sandbox, signal };
    if (hidden) await refuseLeaks([...new Set(tested.flatMap(({ candidates }) => candidates))], hidden, context);
    for (const { id, candidates } of tested) {
      const miss = await missOfAll(candidates, { probe, files, cwd, fixes: agent.fixes });
      if (miss) undelivered[id] = miss.reason;
    }
  }
  return { proven: true, undelivered };
}

/**
 * A check that quotes no rule is taken to test the rules that contain its matcher's text, or all rules if none does.
 */
function likelyRules({ matcher }: Tested, all: RuleLocation[]): RuleLocation[] {
  const naming = typeof matcher === 'string' ? all.filter(({ text }) => text.includes(matcher)) : [];
  return naming.length > 0 ? naming : all;
}

/** Returns a reason only if none of the rules can reach the model. */
async function missOfAll(rules: readonly RuleLocation[], search: Search): Promise<Miss | undefined> {
  const atStart = await search.probe(search.files, search.cwd);
  if (rules.some((rule) => arrived(rule, search.files, atStart))) return undefined;
  const misses = await findMisses(rules, search);
  return misses.size === rules.length ? [...misses.values()][0] : undefined;
}
