import { posix } from 'node:path';
import type { ModelRequest } from '../../../agents/stand-in/types.js';
import type { Session } from '../../../agents/types.js';
import { bothOf } from '../../../both.js';
import { awakeMs } from '../../../clock.js';
import { bundledQuestions } from '../../../fillers/bundled.js';
import type { PaddingFilter } from '../../../fillers/filter.js';
import { neutralityFor } from '../../../fillers/neutral.js';
import type { Filler } from '../../../fillers/padding.js';
import { Prose } from '../../../fillers/prose.js';
import type { Plan } from '../../../ledger/types.js';
import { listed } from '../../../text/clip.js';
import { loadTokenCounter } from '../../../text/tokens.js';
import type { DecayDesign, HistoryFacts } from '../design.js';
import { deepen, type RecordedSession } from './deepen.js';
import { type Lookup, Lookups } from './lookups.js';
import { holdsAny, lostInCompaction } from './losses.js';
import {
  isAskedAbout,
  isChangedByCase,
  readFitFiles,
  type ContentFilters,
  shuffled,
  type SourceFile,
} from './material.js';
import type { OfflineCli } from './offline-cli.js';
import { requestSizer } from './request-size.js';
import { rulesByCheck, scopesOf } from './scopes.js';

export interface HistorySetting {
  plan: Plan<DecayDesign>;
  cwd: string;
  /** These tracked files may be shown, as far as their paths tell. */
  paths: readonly string[];
  fillers: readonly Filler[];
  filter: PaddingFilter;
}

export interface BuiltHistories {
  /** Depth 0 has a session only if there is an opening. */
  sessions: Map<number, Session>;
  facts: HistoryFacts;
  warnings: string[];
}

const CHARACTERS_PER_TOKEN = 5;
const READS_FOR_A_SEARCH = 6;

/** Has the real CLI record a history for each depth, at no cost. Each goes on from the one before. */
export async function buildHistories(cli: OfflineCli, setting: HistorySetting): Promise<BuiltHistories> {
  const began = awakeMs();
  const { plan, cwd, fillers, filter } = setting;
  const { depths, padding } = plan.design;
  const deepest = Math.max(...depths);
  const checks = plan.cases.flatMap((entry) => entry.checks);
  const filters = { filter, neutrality: neutralityFor(checks), redact: (text: string) => cli.agent.redact(text) };
  const [isChanged, isAsked] = [isChangedByCase(plan.cases), isAskedAbout(plan.cases)];
  const paths = shuffled(
    setting.paths.filter((path) => !posix.relative(`/${cwd}`, `/${path}`).startsWith('../') && !isChanged(path)),
    plan.seed,
  );
  const [plain, [files, count]] = await bothOf(
    cli.firstRequest(undefined),
    cli.inWorkspace(async (workspace) => {
      const unasked = paths.filter((path) => !isAsked(path));
      return bothOf(readFitFiles(workspace, unasked, deepest * CHARACTERS_PER_TOKEN, filters), loadTokenCounter());
    }),
  );
  const lookups = new Lookups(plain.tools, cwd, filters.neutrality);
  const rules = rulesByCheck(plan, checks);
  const scopes = scopesOf(plan);
  const questions = bundledQuestions().filter((question) => filter.accepts(question));
  const prose = new Prose(fillers, filter, count, deepest);

  const awaited = [...rules.values()].filter((some) => !holdsAny(plain, some)).flat();
  const wanted = [...scopes].filter(([file]) => awaited.some((rule) => rule.file === file));
  const ordered = paths.toSorted((a, b) => Number(isAsked(a)) - Number(isAsked(b)));
  const { reads, unopened } = await openingReads(cli, wanted, ordered, lookups, filters);
  const session =
    reads.length === 0
      ? undefined
      : await cli.record(undefined, ({ root }) => [
          {
            prompt: questions[0] ?? prose.take(20, 'user'),
            steps: [
              { together: reads.map((path) => ({ read: posix.join(root, path) })) },
              { text: prose.take(20, 'assistant') },
            ],
          },
        ]);
  const opened = session && (await cli.firstRequest(session));
  // Not every CLI loads such rules by itself, and then depth 0 stays a fresh conversation.
  const start =
    opened && holdsAny(opened, awaited) ? { session, request: opened } : { session: undefined, request: plain };
  const opening = start.session ? reads : [];

  const sizeOf = requestSizer(count);
  const depthOf = (request: ModelRequest): number => sizeOf(request) - sizeOf(start.request);
  const sources = { prose, questions, count, depthOf, logReader: await lookups.logReader() };
  const isScoped = (path: string): boolean => [...scopes.values()].some((applies) => applies(path));
  const all = await lookupsOf(
    files.filter(({ path }) => !opening.includes(path)),
    lookups,
    isScoped,
  );
  const progress = { depth: 0, unused: all, turns: opening.length > 0 ? 1 : 0, logs: 0, pastes: false };
  let history: RecordedSession = { ...start, progress, overhead: 0 };
  const sessions = new Map<number, Session>();
  const measured: HistoryFacts['depths'] = [];
  for (const tokens of depths) {
    history = await deepen(history, tokens, sources, cli);
    if (history.session) sessions.set(tokens, history.session);
    measured.push({ tokens, measured: history.progress.depth });
  }

  const afterwards = padding?.mode === 'compact' && (await cli.firstRequest(await cli.compact(history.session!)));
  const agent = cli.agent.identity.key;
  const read = all.filter((lookup) => lookup.path && !history.progress.unused.includes(lookup));
  const lost = afterwards
    ? lostInCompaction(plan, agent, rules, { before: start.request, after: afterwards })
    : undefined;
  const warnings = [
    unopened.length > 0 &&
      `No file to which ${listed(unopened)} applies is fit to be read in the history of ${agent}. Its rules arrive only during a trial, so they are not tested at depth.`,
    history.progress.pastes &&
      `Tool calls alone did not take ${agent} to every depth, so part of its history is text in the user's messages.`,
  ].filter((warning) => warning !== false);
  const wallMs = Math.round(awakeMs() - began);
  return { sessions, warnings, facts: { agent, cwd, wallMs, depths: measured, files: read.length, opening, lost } };
}

/**
 * Picks a file under each of these nested or path-scoped instruction files. A rule that first arrived during the trial
 * would be as fresh at every depth, and no compaction could lose it.
 */
async function openingReads(
  cli: OfflineCli,
  scopes: [file: string, applies: (path: string) => boolean][],
  paths: string[],
  lookups: Lookups,
  filters: ContentFilters,
): Promise<{ reads: string[]; unopened: string[] }> {
  const [reads, unopened]: [string[], string[]] = [[], []];
  if (scopes.length === 0 || !lookups.hasReadTool) return { reads, unopened };
  await cli.inWorkspace(async (workspace) => {
    for (const [file, applies] of scopes) {
      if (reads.some(applies)) continue;
      const files = await readFitFiles(workspace, paths.filter(applies), 1, filters);
      const found = await Promise.all(files.map((one) => lookups.withReadTool(one)));
      const path = found.find(Boolean)?.path;
      if (path) reads.push(path);
      else unopened.push(file);
    }
  });
  return { reads, unopened };
}

/** A file to which a nested or path-scoped rule applies is read in the shell, where no CLI sends that rule again. */
async function lookupsOf(
  files: SourceFile[],
  lookups: Lookups,
  isScoped: (path: string) => boolean,
): Promise<Lookup[]> {
  const all: (Lookup | undefined)[] = [];
  for (const [index, file] of files.entries()) {
    if (index % READS_FOR_A_SEARCH === 0) all.push(await lookups.search(files.slice(index)));
    all.push((isScoped(file.path) ? undefined : await lookups.withReadTool(file)) ?? (await lookups.inShell(file)));
  }
  return all.filter((lookup) => lookup !== undefined);
}
