import type { AgentIdentity } from '../../agents/types.js';
import type { Plan } from '../../ledger/types.js';
import { agentLabel } from '../../report/view/agent-label.js';
import { compact, dollars, duration, grouped } from '../../report/view/numbers.js';
import type { Estimate, Range } from '../../runner/events.js';
import { modeOfPlan } from '../../stored/open.js';
import { listed } from '../../text/clip.js';
import { blank, type Block, faint, type Line, sections, strong, table, text } from '../layout/blocks.js';
import { noteBlocks, noticeBlock } from './notes.js';

export function planBlocks(plan: Plan, estimate: Estimate): Block[] {
  const { scope, series = 'arm' } = modeOfPlan(plan).describePlan(plan);
  const files = plan.instructions.map((file) => file.path);
  const facts: Fact[] = [
    ['Agent', plan.agents.map(agentLabel).join(', ')],
    ['Judge', plan.judge ? agentLabel(plan.judge) : ''],
    ['Files', listed(files, 4)],
    ['Scope', scope],
    ['Trials', describeSampling(plan, series === 'arm' ? 'version of the file' : series)],
    ...estimateFacts(estimate, plan.agents.concat(plan.judge ?? [])),
  ];
  return sections(
    [text(strong(`Plan: ${plan.design.kind}`)), factTable(facts)],
    [...noteBlocks(estimate.notes), ...plan.warnings.map((warning) => noticeBlock('warning', warning))],
  );
}

/** Shows the price of going on, or of calls that are no trials. */
export function estimateBlocks(title: string, estimate: Estimate, agents: AgentIdentity[]): Block[] {
  return [text(strong(title)), factTable(estimateFacts(estimate, agents)), ...noteBlocks(estimate.notes), blank];
}

/** Says what a figure in dollars is, where it is not simply money spent. */
export function costCaveat(agents: AgentIdentity[]): string {
  if (agents.some((agent) => agent.simulated)) return ' (simulated)';
  return agents.some((agent) => agent.billing === 'subscription') ? ' (API-equivalent)' : '';
}

type Fact = [label: string, value: Line];

function factTable(facts: Fact[]): Block {
  return table(
    facts.filter(([, value]) => value !== '').map(([label, value]) => [faint(label), value]),
    '  ',
  );
}

function estimateFacts(estimate: Estimate, agents: AgentIdentity[]): Fact[] {
  const part = (range: Range, format: (amount: number) => string, what: string): string =>
    range[1] > 0 ? `, of which ${rangeText(range, format)} ${what}` : '';
  const basis = estimate.basis === 'measured' ? 'measured in earlier trials' : 'assumed: nothing measured yet';
  const calls: Fact = ['Calls', rangeText(estimate.calls, grouped) + part(estimate.judgeCalls, grouped, 'by judges')];
  if (agents.every(({ simulated }) => simulated)) {
    const padding = estimate.paddingTokens[1] > 0 ? `${rangeText(estimate.paddingTokens, compact)} tokens` : '';
    return [calls, ['Padding', padding], ['Cost', 'none: the calls are simulated, and reach no model']];
  }
  return [
    calls,
    ['Tokens', rangeText(estimate.tokens, compact) + part(estimate.paddingTokens, compact, 'padding')],
    ['Cost', [strong(rangeText(estimate.cost, dollars)), costCaveat(agents)]],
    ['Time', rangeText(estimate.seconds, duration)],
    ['', faint(`The cost and time of one call are ${basis}.`)],
  ];
}

function rangeText([low, high]: Range, format: (amount: number) => string): string {
  return format(low) === format(high) ? format(low) : `${format(low)} to ${format(high)}`;
}

function describeSampling({ design, cases, tasks }: Plan, series: string | null): string {
  const { runs, maxRuns, poolMaxRuns = 0 } = design;
  const limit = (most: number): string => `${runs ?? `as few as give a verdict, at most ${most}`}`;
  const ofCases = `${limit(maxRuns)} for each ${tasks.length > 0 ? 'task' : 'case'}${series ? ` and ${series}` : ''}`;
  if (!cases.some(({ jobs }) => jobs)) return ofCases;
  const ofPool = `${limit(Math.max(maxRuns, poolMaxRuns))}${series ? ` for each ${series}` : ''}, shared among the jobs`;
  return cases.length > 1 ? `${ofCases}; ${ofPool}` : ofPool;
}
