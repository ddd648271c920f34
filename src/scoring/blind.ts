import type { Run, TrialRecord } from '../ledger/types.js';
import { escapeRegExp } from '../text/escape.js';
import { sha256 } from '../text/hash.js';
import { ratableTrials } from './from-run.js';

const MAKERS = String.raw`(?:claude|anthropic|codex|openai|chatgpt|gpt-\d|gemini|opencode|copilot|aider)(?:[\w.-]*\w)?(?: (?:code|cli|sonnet|opus|haiku|pro|flash)(?: [\d.]*\d)?)*`;
const TRAILER = /\b(co-authored-by|signed-off-by|assisted-by|generated-by):|🤖/i;
const BYLINE = /\b(generated|written|created|authored|made|built) (with|by|using)\b|\bauthor\b/i;
const SELF_RATING = /\bai_self\b|\bself[- ](rat(ing|ed)|assess(ment|ed)|evaluation|scored?)\b/i;
const AGENT_FILE = /(^|\/)(\.(claude|codex|opencode|gemini|cursor|aider[^/]*)(\/|$)|opencode\.jsonc?$)/;
const SHORTEST_NAME = 3;

/** A blindfold keeps a rater from knowing whose work a diff is. */
export interface Blindfold {
  showsFile(path: string): boolean;
  /** Undefined for a line that is dropped, since even a masked trailer tells which agent writes such trailers. */
  line(text: string): string | undefined;
}

/** Every agent's names are masked in every diff, so that a mask gives nothing away. */
export function blindfoldOf(run: Run): Blindfold {
  const names = [
    ...run.plan.agents.flatMap(({ key, model }) => [key, model]),
    ...ratableTrials(run).map(({ model }) => model),
  ]
    .filter((name) => name !== null)
    .filter((name) => name.length >= SHORTEST_NAME)
    .sort((a, b) => b.length - a.length)
    .map(escapeRegExp);
  const named = new RegExp(`(?<![a-z0-9])(?:${[MAKERS, ...new Set(names)].join('|')})(?![a-z0-9])`, 'gi');
  return {
    showsFile: (path) => !AGENT_FILE.test(path),
    line(text) {
      const masked = text.replace(named, '[agent]');
      return TRAILER.test(text) || SELF_RATING.test(text) || (masked !== text && BYLINE.test(text))
        ? undefined
        : masked;
    },
  };
}

/** The same order each time for one rater, so that they can stop and go on. */
export function shuffledFor(rater: string, run: Run): TrialRecord[] {
  return ratableTrials(run)
    .map((trial) => ({ trial, lot: sha256(`${run.plan.seed} ${rater} ${trial.id}`) }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1))
    .map(({ trial }) => trial);
}
