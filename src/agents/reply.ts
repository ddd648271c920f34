import { relative, resolve } from 'node:path';
import { type Action, subjectOf } from '../evidence/actions.js';
import type { Ending, Transcript, Usage } from '../evidence/transcript.js';
import { clipLine } from '../text/clip.js';
import { isWithin } from '../workspace/paths.js';
import type { Finished } from './process.js';
import { redacted } from './redact.js';
import type { AgentReply } from './types.js';

/** An entry of `denied` starts with this if the agent's own hooks or permission rules refused the action. */
export const BLOCKED = 'blocked: ';

const KEPT_OUTPUT = 2 * 1024 * 1024;
const KEPT_DETAIL = 600;

/** Makes a transcript fit to store: paths start at the repo root, secrets are redacted and raw output is bounded. */
export function replyOf(
  transcript: Transcript,
  finished: Finished,
  { root, cwd = '.', redact }: { root: string; cwd?: string; redact: (text: string) => string },
): AgentReply {
  const fromRoot = (given: string): string => {
    const path = resolve(root, cwd, given);
    return isWithin(path, root) ? relative(root, path) || '.' : path;
  };
  const tidy = (action: Action): Action => {
    if (action.kind === 'command' && action.cwd !== undefined) return { ...action, cwd: fromRoot(action.cwd) };
    return 'path' in action ? { ...action, path: fromRoot(action.path) } : action;
  };
  const { ending, answer } = transcript;
  const actions = transcript.actions?.map(tidy) ?? null;
  const blocked = (actions ?? []).filter(({ status }) => status === 'blocked');
  return {
    unredacted: () => ({ answer, actions }),
    transcript: {
      ...transcript,
      ending: 'detail' in ending ? { ...ending, detail: clip(redact(ending.detail), KEPT_DETAIL) } : ending,
      answer: redact(answer),
      actions: redacted(actions, { redact }),
    },
    stdout: clip(redact(finished.stdout), KEPT_OUTPUT),
    stderr: clip(redact(finished.stderr), KEPT_OUTPUT),
    denied: [
      ...finished.denied.map(redact),
      ...blocked.map((action) => BLOCKED + clipLine(redact(subjectOf(action)), 200)),
    ],
  };
}

/** Turns a reply into an outage, and keeps its output and its cost. */
export function withOutage(reply: AgentReply, ending: Extract<Ending, { kind: 'outage' }>): AgentReply {
  return { ...reply, transcript: { ...reply.transcript, answer: '', ending }, unredacted: undefined };
}

/** Returns the ending of a process that did not finish, assuming that the agent itself is to blame. */
export function ownFailure(finished: Finished): Extract<Ending, { kind: 'timeout' | 'crashed' }> {
  if (finished.endedBy === 'timeout') return { kind: 'timeout' };
  if (finished.endedBy === 'output-limit') return { kind: 'crashed', detail: 'It printed too much and was ended' };
  return { kind: 'crashed', detail: describeExit(finished) };
}

export function describeExit({ code, stderr }: Finished): string {
  const lastLines = stderr.trim().split('\n').slice(-5).join('\n');
  return `${code === null ? 'Ended by a signal' : `Exit ${code}`}${lastLines && `: ${lastLines}`}`;
}

export function noUsage(): Usage {
  return { input: null, cached: null, output: null, cost: null };
}

/** Adds one request's figures. Whatever is not a count leaves its total as it was. */
export function addUsage(total: Usage, more: Partial<Record<'input' | 'cached' | 'output' | 'cost', unknown>>): void {
  for (const key of ['input', 'cached', 'output', 'cost'] as const) {
    const amount = more[key];
    if (typeof amount !== 'number' || !Number.isFinite(amount) || amount < 0) continue;
    total[key] = (total[key] ?? 0) + amount;
  }
}

function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit / 2)}\n[${text.length - limit} characters left out]\n${text.slice(-limit / 2)}`;
}
