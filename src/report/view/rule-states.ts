import { symbols, type Tone } from './standings.js';

/** Each rule of the instruction files is in exactly one of these states. The worst comes first. */
export const RULE_STATES = ['broken', 'undelivered', 'followed', 'asked', 'untested'] as const;

export type RuleState = (typeof RULE_STATES)[number];

export interface StateText {
  state: RuleState;
  tone: Tone;
  symbol: string;
  label: string;
  meaning: string;
}

const TEXTS: Record<RuleState, Pick<StateText, 'tone' | 'label' | 'meaning'>> = {
  broken: { tone: 'bad', label: 'broken', meaning: 'disobeyed over 10% of the time' },
  undelivered: { tone: 'warn', label: 'never delivered', meaning: 'an agent never sees it' },
  followed: { tone: 'good', label: 'followed', meaning: 'at least 90% of the time' },
  asked: { tone: 'fair', label: 'only asked about', meaning: 'the agent was quizzed, not seen at work' },
  untested: { tone: 'none', label: 'untested', meaning: 'never came up, or has no check' },
};

export type Meanings = Partial<Record<RuleState, string>>;

export function stateTextOf(state: RuleState, meanings: Meanings = {}): StateText {
  const text = TEXTS[state];
  return { ...text, state, symbol: symbols[text.tone], meaning: meanings[state] ?? text.meaning };
}

export function worstState(states: readonly RuleState[]): RuleState {
  return RULE_STATES.find((state) => states.includes(state)) ?? 'untested';
}
