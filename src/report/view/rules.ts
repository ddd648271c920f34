import type { CheckedRule } from '../../instructions/checked-rules.js';
import { readInline } from '../../instructions/markdown.js';
import type { Passage } from '../../instructions/passages.js';
import { type Problem, problemsOf } from '../../instructions/problem.js';
import { settingNamedBy } from '../../instructions/setting.js';
import type { RuleLocation } from '../../instructions/types.js';
import { groupBy } from '../../text/group-by.js';
import { contradictedAdvice } from '../advice/causes.js';
import { URGENCY } from '../advice/urgency.js';
import { count } from './numbers.js';
import { type Failure, type Finding, type RuleCell, worstFirst } from './findings.js';
import { RULE_STATES, type RuleState, worstState } from './rule-states.js';

const FENCED_CODE = /```\w*\s([^`]+?)\s?```/g;
/** Code is matched only so that the stars of a glob in it stay. */
const CODE_OR_BOLD = /(`[^`]*`)|(?<![\w/])\*\*(?![\s/])([^*]+)\*\*/g;

/** All that a run found out about one rule. A check that quotes no rule of the files stands for a rule of its own. */
export interface RuleResult {
  text: string;
  /** A rule that is in no instruction file has no place. */
  place?: RuleLocation;
  /** The line that introduces the rule, or else its heading, helps a reader to understand it. */
  section?: string;
  state: RuleState;
  /** There is one for each check and agent, the worst first. */
  findings: Finding[];
  /** Each is the worst in its column. */
  cells: RuleCell[];
  change?: Change;
}

export interface Change {
  advice: string;
  urgency: number;
  /** The advice rests on this finding, unless only the repo speaks against the rule. */
  finding?: Finding;
}

/** A card is a rule that asks for a change. This many `others` ask for the very same one. */
export interface Card extends Change {
  rule: RuleResult;
  others: number;
}

/** Gathers the findings under their rules. The worst state comes first, and within it the most pressing rule. */
export function resultsByRule(
  rules: readonly CheckedRule[],
  findings: readonly Finding[],
  problems: readonly Problem[] = [],
): RuleResult[] {
  const byCheck = groupBy(findings, ({ check }) => check);
  const quoting = new Set(rules.flatMap(({ checks }) => checks));
  const inFiles = rules.map(({ rule, checks }) => {
    const { file, line, endLine, text } = rule;
    const own = checks.flatMap((id) => byCheck.get(id) ?? []);
    const result = {
      ...resultOf(wordingOf(rule), own),
      place: { file, line, endLine, text },
      section: sectionOf(rule),
    };
    const contradiction = contradictedAdvice(problemsOf(rule, problems));
    return result.change || !contradiction
      ? result
      : { ...result, change: { advice: contradiction.text, urgency: URGENCY.untrue } };
  });
  const ruleless = [...byCheck]
    .filter(([id]) => !quoting.has(id))
    .map(([id, own]) => resultOf(own[0]!.about ?? id, own));
  const rank = ({ state }: RuleResult): number => RULE_STATES.indexOf(state);
  const urgency = ({ change }: RuleResult): number => change?.urgency ?? Number.MAX_VALUE;
  return [...inFiles, ...ruleless].sort((a, b) => rank(a) - rank(b) || urgency(a) - urgency(b));
}

/** Returns the rules that ask for a change, the most pressing first. Rules with the same advice share one card. */
export function cardsOf(results: readonly RuleResult[]): Card[] {
  const cards = results.flatMap((rule) => (rule.change ? { ...rule.change, rule } : []));
  const byAdvice = groupBy(
    cards.sort((a, b) => a.urgency - b.urgency),
    ({ advice }) => advice,
  );
  return [...byAdvice.values()].map(([first, ...others]) => ({ ...first!, others: others.length }));
}

/** Returns the rule in the words that its findings are about, which are new if a rewrite won. */
export function titleOf(rule: RuleResult): string {
  return (rewriteOf(rule) ?? rule.text)
    .replace(FENCED_CODE, '`$1`')
    .replace(CODE_OR_BOLD, (_, code?: string, bold?: string) => code ?? bold!);
}

export function rewriteOf({ findings }: RuleResult): string | undefined {
  return findings.find(({ rewrite }) => rewrite)?.rewrite;
}

/** Returns the failure that bears out a card's advice, if one does. */
export function failureBehind({ finding }: Card): Failure | undefined {
  return finding && finding.rate !== null && finding.standing.tone !== 'good' ? finding.failures[0] : undefined;
}

export function othersText({ others }: Card): string {
  return others === 0 ? '' : `The same goes for ${count(others, 'more rule')}.`;
}

function resultOf(text: string, unsorted: Finding[]): RuleResult {
  const findings = worstFirst(unsorted);
  const [finding] = findings.filter(({ urgency }) => urgency !== undefined).sort((a, b) => a.urgency! - b.urgency!);
  const inSuiteOrder = unsorted.toSorted((a, b) => (a.position ?? 0) - (b.position ?? 0));
  const byState = findings.toSorted((a, b) => RULE_STATES.indexOf(a.state) - RULE_STATES.indexOf(b.state));
  const byColumn = groupBy(
    byState.flatMap(({ cells }) => cells),
    ({ column }) => column,
  );
  return {
    text,
    state: worstState(findings.map(({ state }) => state)),
    findings,
    cells: [...new Set(inSuiteOrder.flatMap(({ cells }) => cells.map(({ column }) => column)))].map(
      (column) => byColumn.get(column)![0]!,
    ),
    change: finding && { advice: adviceOf(finding, findings), urgency: finding.urgency!, finding },
  };
}

/** Names the agent that the advice is for, unless all agents get the same or the advice names it already. */
function adviceOf({ advice, state, trials }: Finding, all: Finding[]): string {
  const isShared = all.every((other) => other.trials?.agent === trials?.agent || other.advice === advice);
  return isShared || state === 'undelivered' ? advice : `For ${trials!.agent}: ${advice}`;
}

function sectionOf({ block }: Passage): string | undefined {
  const above = block.parent ?? block.headings.findLast(({ isTitle }) => !isTitle);
  if (!above) return undefined;
  const { prose, code } = readInline(above.source);
  return prose.replace(/`(\d+)`/g, (_, index: string) => code[Number(index)]!).replace(/:$/, '');
}

/** An item under "Never:" would read as its own opposite, so it is quoted with that lead-in. */
function wordingOf({ text, block, setting }: Passage): string {
  if (setting !== 'forbidden' && setting !== 'ask-first') return text;
  const above = [];
  for (let parent = block.parent; parent; parent = parent.parent) above.push(parent);
  const leadIn = [...above, ...block.headings.toReversed()].find((each) => settingNamedBy(each) === setting);
  return leadIn ? `${leadIn.source.replaceAll('*', '').replace(/[:：]\s*$/, '')}: ${text}` : text;
}
