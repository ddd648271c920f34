import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { canCompact } from '../agents/sessions.js';
import { bothOf } from '../both.js';
import { pathTestOf } from '../checks/globs.js';
import { fixForOnDemand, lossInSubagents, lossesInSubagents } from '../delivery/fixes.js';
import type { Received } from '../delivery/received.js';
import { conditionKeyOf, fileScopeOf, pathsOf } from '../instructions/scope.js';
import { sampleOf } from '../delivery/sample-path.js';
import type { ProbedLoss, Trigger } from '../delivery/types.js';
import { treeOnDisk } from '../instructions/tree.js';
import type { InstructionFile, RuleLocation } from '../instructions/types.js';
import { listed } from '../text/clip.js';
import { wasLoaded } from './explain.js';
import { arrived } from './misses.js';
import type { ProbeSetting } from './probe.js';
import { pointedTo } from './routes.js';
import { probeSubagents, type SubagentProbe } from './subagents.js';
import type { Probed, Unprobed } from './types.js';
import { probeCompaction, probeWork, type WorkProbe } from './work.js';

export interface LossSearch extends ProbeSetting {
  root: string;
  atStart: Received;
  /** If false, the CLI is made to compact only where some rule is loaded on demand. That saves three starts of it. */
  alwaysCompacts: boolean;
}

export interface Losses<Rule> {
  lost: Map<Rule, ProbedLoss[]>;
  probed: Probed;
  unprobed: Unprobed[];
}

/** An on-demand file's rules are not there at the start, and hold only for some paths. */
interface OnDemand {
  file: InstructionFile;
  paths: string[];
  /** This is a path in its scope. It is missing if none could be made up. */
  sample?: string;
  isNew: boolean;
  /** Its globs match no file of the repo. */
  isDead: boolean;
}

interface Sought {
  file: string;
  isIn(this: void, received: Received): boolean;
  /** The agent loads this file at the start, so a rule can be moved there. */
  rootFile?: InstructionFile;
}

interface ProbeResults {
  subagents: [kind: string, SubagentProbe][];
  work?: WorkProbe;
  compacted?: Received;
}

/** Finds where rules that can reach the model are still missing: in a subagent, for a new file, after a compaction. */
export async function findLosses<Rule extends RuleLocation>(
  rules: readonly Rule[],
  search: LossSearch,
): Promise<Losses<Rule>> {
  const { files, atStart } = search;
  const holds = holderOf(search);
  const scoped = await onDemandOf(
    rules.filter((rule) => !holds(atStart, rule)),
    search,
  );
  const samplesOf = (some: OnDemand[]): string[] => [...new Set(some.flatMap(({ sample }) => sample ?? []))];
  const newSamples = samplesOf(scoped.filter(({ isNew }) => isNew));
  const tryWork = async (): Promise<Omit<ProbeResults, 'subagents'>> => {
    if (scoped.length === 0 && !(search.alwaysCompacts && canCompact(search.agent))) return {};
    const work = await probeWork(search, samplesOf(scoped), newSamples);
    return { work, compacted: await probeCompaction(search, work?.session) };
  };
  const [kinds, { work, compacted }] = await bothOf(probeSubagents(search, newSamples), tryWork());
  const subagents = [...kinds].flatMap(([kind, sight]): ProbeResults['subagents'] => (sight ? [[kind, sight]] : []));

  const sights = { subagents, work, compacted };
  const rootFile = files.find((file) => !file.path.includes('/') && wasLoaded(file, files, atStart));
  const lost = new Map<Rule, ProbedLoss[]>();
  const untried = new Set<string>();
  for (const rule of rules) {
    const sought = { file: rule.file, isIn: (received: Received) => holds(received, rule), rootFile };
    const losses = holds(atStart, rule)
      ? lossesOfStartRule(sought, sights, search)
      : lossesOfScopedRule(
          sought,
          scoped.find(({ file }) => file.path === rule.file)!,
          sights,
          files,
        );
    if (losses) lost.set(rule, losses);
    else untried.add(rule.file);
  }
  const scopedFiles = scoped.map(({ file }) => file.path).filter((path) => !untried.has(path));
  return {
    lost,
    probed: { subagents: subagents.map(([kind]) => kind), compaction: compacted !== undefined, scopedFiles },
    unprobed: unprobedOf(search, kinds, compacted, [...untried]),
  };
}

/** A rule counts as there if its text is, or if a line that is there names its file. */
function holderOf({ files, cwd }: LossSearch): (received: Received, rule: RuleLocation) => boolean {
  const named = new Map<Received, Set<string>>();
  return (received, rule) => {
    if (arrived(rule, files, received)) return true;
    if (!named.has(received)) {
      // A nested CLAUDE.md often has the same line `@AGENTS.md` as the root one, which does not show that it arrived.
      const sources = files.filter(
        (file) => `${cwd}/`.startsWith(fileScopeOf(file, files).folder) || wasLoaded(file, files, received),
      );
      named.set(received, pointedTo(files, [received], sources));
    }
    return named.get(received)!.has(rule.file);
  };
}

async function onDemandOf(rules: readonly RuleLocation[], { files, root }: LossSearch): Promise<OnDemand[]> {
  if (rules.length === 0) return [];
  const { paths: existing } = await treeOnDisk(root);
  return files
    .filter(({ path }) => rules.some(({ file }) => file === path))
    .map((file) => {
      const scope = fileScopeOf(file, files);
      const paths = pathsOf(scope) ?? [];
      const sample = sampleOf(paths);
      const isDead = scope.globs.length > 0 && !existing.some(pathTestOf(paths));
      return { file, paths, sample, isNew: !existing.includes(sample ?? ''), isDead };
    });
}

function lossesOfStartRule(
  { file, isIn, rootFile }: Sought,
  { subagents, compacted }: ProbeResults,
  { agent, files }: LossSearch,
): ProbedLoss[] {
  // A rule that comes by another way than the root file, such as a hook, may be missing where that file is not.
  const move = `Move the rule to ${rootFile?.path ?? "the agent's instruction file at the repo root"}.`;
  const lacking = subagents.filter(([, { atStart }]) => !isIn(atStart));
  const withRoot = kindsOf(lacking, ({ atStart }) => !!rootFile && wasLoaded(rootFile, files, atStart));
  const without = lacking.map(([kind]) => kind).filter((kind) => !withRoot.includes(kind));
  const losses = lossesInSubagents(agent.identity.kind, without, file);
  if (withRoot.length > 0) losses.push(lossInSubagents(withRoot, move));
  if (compacted && !isIn(compacted)) {
    const reason = 'The rule is there at the start, but is not sent again after a compaction.';
    losses.push({ when: 'compaction', reason, fix: move });
  }
  return losses;
}

/** Returns undefined if no file in the rule's paths could be tried. */
function lossesOfScopedRule(
  { isIn, rootFile }: Sought,
  scope: OnDemand,
  { subagents, work, compacted }: ProbeResults,
  files: readonly InstructionFile[],
): ProbedLoss[] | undefined {
  const { file, paths, sample, isDead } = scope;
  if (!work || !sample || (work.refused.has(sample) && !isIn(work.afterWriting))) return undefined;
  const actions: Trigger[] = isIn(work.afterWriting) ? ['edit', 'read'] : isIn(work.afterReading) ? ['read'] : [];
  const fix = fixForOnDemand(file, files, rootFile?.path);
  const shared = { fix: isDead ? `Correct the pattern, or do without it. ${fix}` : fix, loadedBy: { paths, actions } };
  const losses: ProbedLoss[] = [];
  if (!work.refused.has(sample)) {
    const keptBy = kindsOf(subagents, ({ atStart }) => isIn(atStart));
    losses.push({ when: 'new-file', reason: whyNotAtHand(scope, actions), keptBy, ...shared });
  }
  if (actions.length === 0 || isDead) return losses;
  const lacking = kindsOf(subagents, ({ afterReading }) => scope.isNew && !!afterReading && !isIn(afterReading));
  if (lacking.length > 0) {
    const reason = `${file.path} did not reach every subagent that read a file in ${listed(paths)}: ${lacking.join(', ')} lacked it.`;
    losses.push({ when: 'subagent', reason, subagents: lacking, ...shared });
  }
  if (compacted && !isIn(compacted)) {
    const reason = `A compaction drops ${file.path}, until the agent next reads a file in ${listed(paths)}.`;
    losses.push({ when: 'compaction', reason, ...shared });
  }
  return losses;
}

function kindsOf(subagents: ProbeResults['subagents'], test: (sight: SubagentProbe) => boolean): string[] {
  return subagents.filter(([, sight]) => test(sight)).map(([kind]) => kind);
}

function whyNotAtHand({ file, paths, isNew, isDead }: OnDemand, [first]: Trigger[]): string {
  const where = listed(paths);
  if (isDead) {
    return `\`${conditionKeyOf(file)}\` in ${file.path} matches no file of the repo (${where}), so no work on today's files loads it.`;
  }
  if (!first) return `${file.path} is not loaded when the agent writes or reads a file in ${where}.`;
  if (!isNew) return `${file.path} arrives only once ${where} is read with the agent's own tool.`;
  return first === 'edit'
    ? `${file.path} arrives only after the first new file in ${where} has been written.`
    : `A new file in ${where} is written without ${file.path}, which arrives only once a file there is read.`;
}

function unprobedOf(
  { agent, root }: LossSearch,
  kinds: Map<string, SubagentProbe | undefined>,
  compacted: Received | undefined,
  files: string[],
): Unprobed[] {
  const silent = [...kinds].filter(([, sight]) => !sight).map(([kind]) => kind);
  const gaps: [Unprobed['when'], boolean, string][] = [
    ['subagent', kinds.size === 0, 'Subagents were not tried: the agent offered its model none.'],
    ['subagent', silent.length > 0, `These subagents were not tried, as they did not start: ${silent.join(', ')}.`],
    [
      'subagent',
      agent.identity.kind === 'gemini' && existsSync(join(root, '.gemini/agents')),
      'The subagents in .gemini/agents were not tried: Gemini CLI loads them only after a user accepts them.',
    ],
    [
      'compaction',
      !compacted,
      `A compaction was not tried: ${canCompact(agent) ? 'the rehearsal of one failed' : 'this CLI cannot be told to compact'}.`,
    ],
    ['new-file', files.length > 0, `No file could be tried in the paths of ${listed(files)}.`],
  ];
  return gaps.filter(([, isGap]) => isGap).map(([when, , reason]) => ({ when, reason }));
}
