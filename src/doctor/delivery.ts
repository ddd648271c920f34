import type { ProbedLoss } from '../delivery/types.js';
import { UserError } from '../errors.js';
import { splitRules } from '../instructions/rules.js';
import type { InstructionFile, RuleLocation } from '../instructions/types.js';
import type { Delivery } from '../ledger/types.js';
import type { Matcher } from '../suite/types.js';
import { groupBy } from '../text/group-by.js';
import { SetupError } from '../workspace/setup-error.js';
import type { Workspaces } from '../workspace/types.js';
import { tryHiddenArm } from './hidden-arm.js';
import { refuseLeaks } from './leaks.js';
import { findLosses, type LossSearch } from './losses.js';
import { arrived, findMisses, type Search } from './misses.js';
import { probeWith, type Rehearsable } from './probe.js';
import type { Miss } from './types.js';

interface Tested {
  id: string;
  matcher?: Matcher;
}

interface Delivered {
  id: string;
  cwd: string;
  candidates: RuleLocation[];
}

interface DeliveryRequest {
  /** The instruction files, and the documents that they import. */
  files: readonly InstructionFile[];
  /** The rule of each check that quotes one, by the check's id. */
  rules: Record<string, RuleLocation>;
  cases: readonly { cwd?: string; checks: readonly Tested[] }[];
  /** Whether the run has a hidden arm. */
  hides: boolean;
  /** If this is set, the proof also says where each rule that arrives is lost. */
  losses?: Pick<LossSearch, 'root' | 'alwaysCompacts'>;
  signal?: AbortSignal;
}

/**
 * Finds, at no cost, the checks whose rule never reaches this agent's model. Throws if the agent cannot run a command,
 * or if a rule reaches the model in the hidden arm.
 */
export async function proveDelivery(
  agent: Rehearsable,
  workspaces: Workspaces,
  { files, rules, cases, hides, losses, signal }: DeliveryRequest,
): Promise<Delivery> {
  const probe = probeWith(agent, workspaces, signal);
  const all = splitRules(files);
  const undelivered: Record<string, string> = {};
  const delivered: Delivered[] = [];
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
      else delivered.push({ id, cwd, candidates });
    }
  }
  if (!losses) return { proven: true, undelivered };
  const lost: Record<string, ProbedLoss[]> = {};
  for (const [cwd, checks] of groupBy(delivered, (check) => check.cwd)) {
    const atStart = await probe(files, cwd);
    Object.assign(lost, await lossesByCheck(checks, { ...losses, agent, workspaces, files, cwd, atStart, signal }));
  }
  return { proven: true, undelivered, lost };
}

/** A check that may test several rules has only the losses that all of them share. */
async function lossesByCheck(checks: Delivered[], search: LossSearch): Promise<Record<string, ProbedLoss[]>> {
  const rules = [...new Set(checks.flatMap(({ candidates }) => candidates))];
  if (rules.length === 0) return {};
  const found = await findLosses(rules, search).catch((error: unknown) => {
    // The case's folder may not exist until its `setup` has run.
    if (!(error instanceof SetupError)) throw error;
  });
  const shared = checks.map(({ id, candidates }) => {
    const [first = [], ...others] = candidates.map((rule) => found?.lost.get(rule) ?? []);
    return [id, first.filter(({ reason }) => others.every((all) => all.some((one) => one.reason === reason)))] as const;
  });
  return Object.fromEntries(shared.filter(([, losses]) => losses.length > 0));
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
