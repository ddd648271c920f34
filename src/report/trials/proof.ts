import { subjectOf } from '../../evidence/actions.js';
import type { Evidence } from '../../evidence/evidence.js';
import { readEvidence, trialsOf, unlessDamaged } from '../../ledger/read.js';
import type { Run } from '../../ledger/types.js';
import { clip, clipLine } from '../../text/clip.js';
import type { Failure } from '../view/findings.js';
import { count } from '../view/numbers.js';

const LONGEST_REQUEST = 10_000;
const MOST_OF_A_KIND = 25;
/** Evidence can be large, so it is read for this many trials. The rest show their request and excerpt. */
const MOST_TRIALS_READ = 150;

export type ProofOf = (trial: string) => Pick<Failure, 'request' | 'work'>;

/** Returns a function that tells what a trial's agent was asked and, if `readsEvidence`, what it did. */
export function proofsIn(run: Run, readsEvidence: boolean): ProofOf {
  const trials = new Map(trialsOf(run).map((trial) => [trial.id, trial]));
  const known = new Map<string, ReturnType<ProofOf>>();
  return (id) => {
    if (!known.has(id)) {
      const trial = trials.get(id)!;
      const isRead = readsEvidence && known.size < MOST_TRIALS_READ;
      const evidence = isRead ? unlessDamaged(() => readEvidence(run, trial)) : undefined;
      const entry = run.plan.cases.find((each) => each.id === trial.subject);
      const planned = [entry?.prompts[trial.wording], ...((entry?.jobs?.[trial.wording] ?? entry)?.followUps ?? [])];
      const messages = evidence ? (evidence.turns ?? [evidence]).map(({ prompt }) => prompt) : planned;
      known.set(id, {
        request: clip(messages.join('\n\nThen: '), LONGEST_REQUEST),
        work: evidence && workIn(evidence),
      });
    }
    return known.get(id)!;
  };
}

function workIn({ actions, files, commits, answer }: Evidence): string[] {
  const steps = (actions ?? []).flatMap((action) => {
    if (action.kind === 'tool') return [];
    const verb = { command: 'ran', read: 'read', edit: 'edited', skill: 'loaded the skill' }[action.kind];
    const exit = action.kind === 'command' && action.exit ? ` (exit ${action.exit})` : '';
    return `${action.actor ? `subagent ${action.actor} ` : ''}${verb} ${clipLine(subjectOf(action), 200)}${exit}`;
  });
  return [
    ...lastOf(steps, 'earlier step'),
    ...lastOf(
      files.map(({ change, path }) => `${change} ${clipLine(path, 200)}`),
      'more file',
    ),
    ...lastOf(
      commits.map(({ subject }) => `committed "${clipLine(subject, 200)}"`),
      'more commit',
    ),
    ...(answer.trim() ? [`replied: ${clipLine(answer, 600)}`] : []),
  ];
}

function lastOf(lines: string[], noun: string): string[] {
  const rest = lines.length - MOST_OF_A_KIND;
  return rest > 0 ? [`(${count(rest, noun)})`, ...lines.slice(rest)] : lines;
}
