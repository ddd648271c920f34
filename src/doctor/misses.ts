import type { DeliveryFixes } from '../agents/types.js';
import type { InstructionFile, RuleLocation } from '../instructions/types.js';
import { explainMiss, wasLoaded } from './explain.js';
import type { Probe } from './probe.js';
import { isTelling, type Received } from './received.js';
import { entrancesTo, pointedTo, scopeOf, unconditional } from './routes.js';
import type { Miss } from './types.js';

export interface Search {
  probe: Probe;
  /** With the documents that they import. */
  files: readonly InstructionFile[];
  /** Where the agent starts, from the repo root. */
  cwd: string;
  fixes?: DeliveryFixes;
}

/** The rules that cannot reach the model. A healthy repo with one instruction file takes one probe. */
export async function findMisses<Rule extends RuleLocation>(
  rules: readonly Rule[],
  search: Search,
): Promise<Map<Rule, Miss>> {
  const { probe, files, cwd, fixes } = search;
  const atStart = await probe(files, cwd);
  const misses = new Map<Rule, Miss>();
  for (const file of files) {
    const missing = rules.filter((rule) => rule.file === file.path && !arrived(rule, files, atStart));
    if (missing.length === 0) continue;
    const entrances = entrancesTo(file.path, files).filter(({ importedBy }) => !importedBy);
    const scopes = [...new Set(entrances.map(({ path }) => scopeOf(path)))];
    const received = [atStart];
    const isMissing = (rule: Rule): boolean => !received.some((request) => arrived(rule, files, request));
    for (const route of scopes.flatMap((scope) => routesOnDemand(scope, search))) {
      if (missing.some(isMissing)) received.push(await route());
    }
    const loadedIn = received.find((request) => wasLoaded(file, files, request));
    if (!loadedIn && pointedTo(files, received).has(file.path)) continue;
    let alone: Promise<Received> | undefined;
    for (const rule of missing.filter(isMissing)) {
      const probeAlone = (): Promise<Received> => (alone ??= probe(entrances.map(unconditional), scopes[0]));
      misses.set(rule, await explainMiss(rule, { file, files, loadedIn, received, probeAlone, fixes }));
    }
  }
  return misses;
}

export function arrived(rule: RuleLocation, files: readonly InstructionFile[], received: Received): boolean {
  const own = files.find(({ path }) => path === rule.file);
  // Of a file that is not UTF-8 the accented letters are lost, but the rule is still there.
  if (own?.base64 && /[À-ÿ]/.test(rule.text) && received.holds(rule.text.replace(/[À-ÿ]/g, ''))) return true;
  if (!received.holds(rule.text)) return false;
  if (isTelling(rule.text)) return true;
  // A short rule counts only with the whole of its line, in its own file or in a copy.
  const [start = ''] = rule.text.split('\n');
  const lines = files.flatMap((file) =>
    file.text.split('\n').filter((line, index) => line.includes(start) || (file === own && index + 1 === rule.line)),
  );
  return lines.some((line) => received.holdsLine(line) || (/@|<!--/.test(line) && received.holds(line)));
}

/** A file loads on demand if, with no path condition, it arrives when the agent starts in its folder or reads there. */
function routesOnDemand(scope: string, { probe, files, cwd }: Search): (() => Promise<Received>)[] {
  const lifted = files.map(unconditional);
  // What lies above the starting folder loads at the start or never.
  if (scope === '.' || `${cwd}/`.startsWith(`${scope}/`)) return [() => probe(lifted, cwd)];
  return [() => probe(lifted, scope), () => probe(lifted, cwd, scope)];
}
