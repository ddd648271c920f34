import { posix } from 'node:path';
import { type Step, stepsOf } from '../../checks/steps.js';
import type { FileEdit } from '../../conversations/edits.js';
import type { Action } from '../../evidence/actions.js';
import { emptyEvidence, type Evidence } from '../../evidence/evidence.js';
import type { RepoLayout } from '../repo-layout.js';
import type { Given, WorkWithEvidence } from '../types.js';
import { changesOf } from './changes.js';
import { checkoutsSeenIn } from './checkouts.js';
import { commitsOf } from './commits.js';
import type { WholeConversation } from './lineage.js';
import { Replay } from './replay.js';

const REOPEN: Record<string, string> = {
  claude: 'claude --resume ',
  codex: 'codex resume ',
  gemini: 'gemini --resume ',
  copilot: 'copilot --resume=',
  opencode: 'opencode --session ',
};

/** Rebuilds the evidence that a trial of the same work would have left, as far as the conversation tells it. */
export function evidenceOfConversation(whole: WholeConversation, layout: RepoLayout): WorkWithEvidence {
  const { main, events, problem } = whole;
  const { actions, edits, turns } = splitEvents(events);
  const cwd = layout.folderOf(main) ?? layout.facts.root;
  const { root, worktrees } = checkoutsSeenIn(actions, cwd, layout);
  for (const action of actions) if ('path' in action) action.path = posix.resolve(cwd, action.path);

  const told = { ...emptyEvidence(), root, worktrees, cwd: posix.relative(root, cwd), actions };
  const steps = stepsOf(told).map(inThisRepo);
  const replay = new Replay(layout, edits);
  for (const step of steps) replay.play(step);
  const { commits, gap } = commitsOf(steps);

  const last = events.findLast(({ type, actor }) => !actor && /^(reply|action)$/.test(type));
  const model = events.findLast((event) => event.type === 'request' && !event.actor && event.model);
  const evidence: Evidence = {
    ...told,
    ...changesOf(replay, layout.facts.root),
    commits,
    turns,
    prompt: turns[0]?.prompt ?? '',
    answer: turns.at(-1)?.answer ?? '',
    model: (model?.type === 'request' ? model.model : main.model) ?? null,
    gaps: { ...replay.gaps, commits: gap, anything: problem && `A part of the conversation is lost: ${problem}.` },
    ...(last?.type !== 'reply' && { isOngoing: true }),
  };
  const id = main.subagent?.parent ?? main.id!;
  const work = {
    source: 'conversations' as const,
    id,
    startedAt: events[0]!.time,
    endedAt: events.at(-1)!.time,
    agent: main.agent,
    model: evidence.model ?? undefined,
    // The id goes into a command that the user may paste.
    reopen: /^\w[\w.-]*$/.test(id) ? REOPEN[main.agent!] + id : undefined,
    toolCalls: events.filter(isOwnCall).length,
    instructions: main.instructions?.map(({ path, text }) => ({
      path: posix.relative(root, posix.resolve(root, path)),
      text,
    })),
  };
  const given = events.flatMap((event): Given | [] => {
    if (event.type !== 'context' && event.type !== 'prompt') return [];
    const { text, time, actor, afterCompaction } = event;
    return { text, time, actor, afterCompaction, isSystemPrompt: event.type === 'context' && event.isSystemPrompt };
  });
  return { work, evidence, steps, given };
}

/** A call's actions are numbered from 0. Codex's `exec` is only the script around its real calls. */
function isOwnCall(event: WholeConversation['events'][number]): boolean {
  return event.type === 'action' && !event.isInherited && event.id!.endsWith('/0') && event.action.tool !== 'exec';
}

/** What the agent did in another folder is not under this repo's rules. A variable may name any folder. */
function inThisRepo(step: Step): Step {
  if (!step.elsewhere || step.ran === false) return step;
  const mayBeHere = step.checkouts.length > 0 || step.elsewhere.some((folder) => /^~|\$/.test(folder));
  return { ...step, ran: mayBeHere ? undefined : false };
}

function splitEvents(events: WholeConversation['events']): {
  actions: Action[];
  edits: Map<Action, FileEdit>;
  turns: NonNullable<Evidence['turns']>;
} {
  const result: ReturnType<typeof splitEvents> = { actions: [], edits: new Map(), turns: [] };
  const { actions, edits, turns } = result;
  const contexts = new Map<string | undefined, number>();
  for (const event of events) {
    const { actor, isInherited, afterCompaction, time: startedAt } = event;
    const moment = { turn: Math.max(turns.length, 1), actor, isInherited, afterCompaction };
    if (event.type === 'compaction') continue;
    if (event.type === 'request') contexts.set(actor, event.usage.input);
    else if (event.type === 'action') {
      const action = { ...event.action, ...moment };
      actions.push(action);
      if (event.edit) edits.set(action, event.edit);
      // Only what follows a turn's last action is its final reply.
      if (!actor && turns.length > 0) turns.at(-1)!.answer = '';
    } else if (actor || event.type === 'context') continue;
    else if (event.type === 'prompt') turns.push({ prompt: event.text, answer: '', moment: { ...moment, startedAt } });
    else if (turns.length > 0) {
      const context = contexts.get(undefined) || undefined;
      Object.assign(turns.at(-1)!, { answer: event.text, moment: { ...moment, startedAt, context } });
    }
  }
  return result;
}
