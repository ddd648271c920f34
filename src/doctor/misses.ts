import type { DeliveryFixes } from '../agents/types.js';
import { folderOf, withoutPathCondition } from '../instructions/scope.js';
import type { InstructionFile, RuleLocation } from '../instructions/types.js';
import { explainMiss, wasLoaded } from './explain.js';
import type { Probe } from './probe.js';
import { isDistinctive, type Received } from '../delivery/received.js';
import { filesLeadingTo, pointedTo } from './routes.js';
import type { Miss } from './types.js';

export interface Search {
  probe: Probe;
  /** The instruction files, and the documents that they import. */
  files: readonly InstructionFile[];
  /** The folder in which the agent starts, relative to the repo root. */
  cwd: string;
  fixes?: DeliveryFixes;
}

/** Finds the rules that cannot reach the model. If all rules arrive at the start, this takes one probe. */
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
    const leadingFiles = filesLeadingTo(file.path, files).filter(({ importedBy }) => !importedBy);
    const scopes = [...new Set(leadingFiles.map(({ path }) => folderOf(path)))];
    const received = [atStart];
    const isMissing = (rule: Rule): boolean => !received.some((request) => arrived(rule, files, request));
    for (const route of scopes.flatMap((scope) => routesOnDemand(scope, search))) {
      if (missing.some(isMissing)) received.push(await route());
    }
    const loadedIn = received.find((request) => wasLoaded(file, files, request));
    if (!loadedIn && pointedTo(files, received).has(file.path)) continue;
    let alone: Promise<Received> | undefined;
    for (const rule of missing.filter(isMissing)) {
      const probeAlone = (): Promise<Received> => (alone ??= probe(leadingFiles.map(withoutPathCondition), scopes[0]));
      misses.set(rule, await explainMiss(rule, { file, files, loadedIn, received, probeAlone, fixes }));
    }
  }
  return misses;
}

export function arrived(rule: RuleLocation, files: readonly InstructionFile[], received: Received): boolean {
  const own = files.find(({ path }) => path === rule.file);
  // A file that is not UTF-8 loses its accented letters on the way, but the rule still counts as delivered.
  if (own?.base64 && /[À-ÿ]/.test(rule.text) && received.holds(rule.text.replace(/[À-ÿ]/g, ''))) return true;
  if (!received.holds(rule.text)) return false;
  if (isDistinctive(rule.text)) return true;
  // A short rule could match by chance, so its whole line must arrive, from its own file or from a copy.
  const [start = ''] = rule.text.split('\n');
  const lines = files.flatMap((file) =>
    file.text.split('\n').filter((line, index) => line.includes(start) || (file === own && index + 1 === rule.line)),
  );
  return lines.some((line) => received.holdsLine(line) || (/@|<!--/.test(line) && received.holds(line)));
}

/**
 * Returns the probes that show whether a file is loaded on demand. They remove path conditions, and have the agent
 * start in the file's folder or read a file there.
 */
function routesOnDemand(scope: string, { probe, files, cwd }: Search): (() => Promise<Received>)[] {
  const unconditional = files.map(withoutPathCondition);
  // A file in or above the starting folder is loaded at the start or never.
  if (scope === '.' || `${cwd}/`.startsWith(`${scope}/`)) return [() => probe(unconditional, cwd)];
  return [() => probe(unconditional, scope), () => probe(unconditional, cwd, scope)];
}
