import { groupBy } from '../../text/group-by.js';
import type { Coverage } from './coverage.js';
import type { FileEffect, Finding } from './findings.js';
import { count } from './numbers.js';
import { type Meanings, RULE_STATES, type RuleState, type StateText, stateTextOf } from './rule-states.js';
import { type Card, cardsOf, type RuleResult } from './rules.js';

const MOST_CARDS = 5;
const SHOWN_FIRST: RuleState[] = ['followed', 'broken', 'undelivered', 'asked', 'untested'];

/** The result by rule. All but `results` and `columns` belongs on the first screen. */
export interface Overview {
  states: (StateText & { count: number })[];
  sentences: string[];
  cards: Card[];
  moreCards: number;
  /** A column is an agent, or a kind of past work. */
  columns: string[];
  groups: { state: StateText; results: RuleResult[] }[];
}

interface OverviewParts {
  coverage: Coverage;
  columns: string[];
  meanings?: Meanings;
  isGate?: boolean;
}

export function overviewOf(results: RuleResult[], { coverage, columns, meanings, isGate }: OverviewParts): Overview {
  const [inFiles, ruleless] = [results.filter(({ place }) => place), results.filter(({ place }) => !place)];
  const cards = cardsOf(results);
  const used = new Set(results.flatMap(({ cells }) => cells.map(({ column }) => column)));
  const findings = [...new Set(results.flatMap((result) => result.findings))];
  return {
    states: countStates(inFiles, meanings).filter(({ state, count }) => count > 0 || state !== 'asked'),
    sentences: [
      differenceText(results),
      isGate && dependenceText(findings),
      testingText(coverage),
      provisionalText(results),
      rulelessText(ruleless),
    ].filter((sentence) => typeof sentence === 'string'),
    cards: cards.slice(0, MOST_CARDS),
    moreCards: cards.slice(MOST_CARDS).reduce((sum, { others }) => sum + 1 + others, 0),
    columns: columns.filter((column) => used.has(column)),
    groups: RULE_STATES.map((state) => ({
      state: stateTextOf(state, meanings),
      results: results.filter((result) => result.state === state),
    })).filter((group) => group.results.length > 0),
  };
}

/** Words the counts as `Of 8 rules: 5 followed, 1 broken, 0 never delivered, 2 untested.` */
export function statesText({ states }: Overview): string {
  const total = states.reduce((sum, each) => sum + each.count, 0);
  return `Of ${count(total, 'rule')}: ${countsText(states)}.`;
}

/** A rule depends on the file if any agent needs the file for it. It does not if that was shown for all. */
export function ruleEffectOf(findings: readonly Finding[]): FileEffect | undefined {
  const effects = findings.filter(({ rate }) => rate !== null).map(({ effect }) => effect);
  if (effects.every((effect) => effect === undefined)) return undefined;
  if (effects.every((effect) => effect === 'none')) return 'none';
  return (['harms', 'helps'] as const).find((wanted) => effects.includes(wanted)) ?? 'open';
}

function countStates(results: RuleResult[], meanings?: Meanings): Overview['states'] {
  return SHOWN_FIRST.map((state) => ({
    ...stateTextOf(state, meanings),
    count: results.filter((result) => result.state === state).length,
  }));
}

function countsText(states: Overview['states']): string {
  return states.map((each) => `${each.count} ${each.label}`).join(', ');
}

function differenceText(results: RuleResult[]): string | undefined {
  const effects = results.flatMap(({ findings }) => ruleEffectOf(findings) ?? []);
  if (effects.length === 0) return undefined;
  const { helps, harms, none, open } = countEffects(effects);
  if (open === effects.length) return 'It is not known yet whether the file makes a difference to the tested rules.';
  const worse = harms > 0 ? ` (${harms} for the worse)` : helps > 0 ? ', for the better' : '';
  const difference = `The file makes a difference to ${helps + harms} of the ${count(effects.length, 'tested rule')}${worse}`;
  return [
    `${difference}.`,
    none > 0 && `It makes no difference to ${none}.`,
    open > 0 && `For ${open}, that is not known yet.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A check that passes without the file guards nothing that an edit to the file could break. */
function dependenceText(findings: Finding[]): string | undefined {
  const gated = findings.filter(({ gate, standing }) => gate !== undefined && standing.key !== 'exempt');
  const effects = [...groupBy(gated, ({ check }) => check).values()].map((own) => ruleEffectOf(own) ?? 'open');
  if (effects.length === 0) return undefined;
  const { helps, harms, none, open } = countEffects(effects);
  const all = `the gate's ${count(effects.length, 'check')}`;
  if (open === effects.length)
    return `It is not known how many of ${all} depend on the file: \`agents-bench compliance\` also runs them without it.`;
  return `Of ${all}, ${helps + harms} ${helps + harms === 1 ? 'depends' : 'depend'} on the file and ${none} ${none === 1 ? 'does' : 'do'} not${open > 0 ? `; for ${open} it is not known` : ''}.`;
}

function testingText({ watched, judged, asked }: Coverage): string {
  const text = `How rules were checked: ${watched} watched by a script, ${judged} judged by an AI model, ${asked} where the agent was only asked.`;
  return asked > 0 && watched + judged === 0 ? `${text} Asking shows what the agent knows, not what it does.` : text;
}

function provisionalText(results: RuleResult[]): string | undefined {
  const open = results.filter(({ state, findings }) =>
    findings.some((finding) => finding.state === state && finding.isProvisional),
  ).length;
  if (open === 0) return undefined;
  return `The result for ${count(open, 'rule')} rests on few trials, so more could still change it.`;
}

function rulelessText(ruleless: RuleResult[]): string | undefined {
  if (ruleless.length === 0) return undefined;
  const states = countStates(ruleless).filter((each) => each.count > 0);
  return `${count(ruleless.length, 'check quotes', 'checks quote')} no rule of the files: ${countsText(states)}.`;
}

function countEffects(effects: FileEffect[]): Record<FileEffect, number> {
  const counts = { helps: 0, harms: 0, none: 0, open: 0 };
  for (const effect of effects) counts[effect]++;
  return counts;
}
