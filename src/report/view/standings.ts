import type { Kind } from '../../checks/kind.js';
import type { TaskTrial } from '../../tasks/types.js';

export type Tone = 'bad' | 'warn' | 'fair' | 'good' | 'none';

/** A mode lists the words for each of its verdicts, the worst first. */
export interface StandingText {
  tone: Tone;
  label: string;
  meaning: string;
  /** This replaces the label for a check that only asked the agent a question. */
  askedLabel?: string;
  /** This replaces the label in the live display. */
  shortLabel?: string;
  symbol?: string;
}

/** A standing is a verdict in a word. Its symbol repeats its tone, so that nothing depends on colour. */
export interface Standing extends StandingText {
  key: string;
  symbol: string;
  /** The lowest number is the worst. */
  order: number;
}

export const symbols: Record<Tone, string> = { bad: '✗', warn: '▼', fair: '◆', good: '✓', none: '?' };

export const FAILS_GATE: StandingText = {
  tone: 'bad',
  label: 'Fails the gate',
  meaning: 'shown to be below its threshold',
};

export const NO_VERDICT = {
  undelivered: { tone: 'none', label: 'Never delivered', meaning: 'the rule does not reach the model' },
  'no-occasion': { tone: 'none', label: 'Never came up', meaning: 'none of the work called for the rule' },
  unmeasured: { tone: 'none', label: 'Unmeasured', meaning: 'too few trials could be judged' },
  unclear: { tone: 'none', label: 'Unclear', meaning: 'the trials do not decide it' },
} satisfies Record<string, StandingText>;

export const BUCKETS = {
  'very-low': { tone: 'bad', label: 'Very low', askedLabel: 'Seldom knows', meaning: 'followed under 50% of the time' },
  low: { tone: 'warn', label: 'Low', askedLabel: 'Sometimes knows', meaning: 'followed 50% to under 70% of the time' },
  medium: {
    tone: 'fair',
    label: 'Medium',
    askedLabel: 'Mostly knows',
    meaning: 'followed 70% to under 90% of the time',
  },
  ...NO_VERDICT,
  high: { tone: 'good', label: 'High', askedLabel: 'Knows', meaning: 'followed 90% of the time or more' },
} satisfies Record<string, StandingText>;

/** An asked check shows only what the agent knows, so its verdict is worded apart and sorted just after that on work. */
export function standingOf<Key extends string>(standings: Record<Key, StandingText>, key: Key, kind: Kind): Standing {
  const text = standings[key];
  const standing = { symbol: symbols[text.tone], ...text, key, order: Object.keys(standings).indexOf(key) };
  if (kind !== 'asked' || text.tone === 'none') return standing;
  return {
    ...standing,
    label: text.askedLabel ?? `${text.label} (asked)`,
    meaning: text.meaning.replace('followed', 'known'),
    order: standing.order + 0.5,
  };
}

export const statusTones: Record<TaskTrial['status'], Tone> = {
  success: 'good',
  partial: 'fair',
  failed: 'bad',
  outage: 'none',
};
