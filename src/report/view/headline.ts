import type { AgentIdentity } from '../../agents/types.js';
import { judgedIn } from '../../stats/count.js';
import { gateOf } from '../exit-code.js';
import type { Summary, SummaryOf } from '../types.js';
import { findingsOf } from './findings.js';
import { count, dollars, rateText } from './numbers.js';
import type { StandingKey } from './standings.js';

const questions: Record<Summary['mode'], string> = {
  compliance: 'Does the agent follow the rules?',
  check: 'Do the rules meet the gate?',
  decay: 'Do the rules survive a long context?',
  tasks: 'Which agent gets the work done?',
  ablate: 'Why is this rule not followed?',
  improve: 'Does a rewrite do better?',
  compare: 'What did the edit change?',
};

const questionsWhenAsked: Partial<typeof questions> = {
  compliance: 'Does the agent know the rules?',
  decay: 'Does the agent still know the rules in a long context?',
  ablate: 'Why is this rule not known?',
};

export function questionOf(summary: Summary): string {
  return (isOnlyAsked(summary) && questionsWhenAsked[summary.mode]) || questions[summary.mode];
}

/** The run's answer, and what it rests on. */
export function headlineOf(summary: Summary): string {
  return [answerOf(summary), coverageText(summary)].filter(Boolean).join(' ');
}

/** A task run tests no rule, so it has none. */
export function coverageText(summary: Summary): string {
  if (summary.mode === 'tasks') return '';
  const { rules, watched, judged, asked, untested } = summary.coverage;
  const ruleless = new Set(summary.results.filter(({ rule }) => !rule).map(({ check }) => check)).size;
  return [
    `Of ${count(rules, 'rule')}: ${watched} watched, ${judged} judged, ${asked} asked, ${untested} untested.`,
    ruleless > 0 && `${count(ruleless, 'check quotes', 'checks quote')} none of them.`,
    isOnlyAsked(summary) && 'Asking shows what the agent knows, not what it does.',
  ]
    .filter(Boolean)
    .join(' ');
}

function isOnlyAsked(summary: Summary): boolean {
  return summary.mode !== 'tasks' && summary.results.every(({ kind }) => kind === 'asked');
}

/** In one sentence. */
export function answerOf(summary: Summary): string {
  if (summary.mode === 'tasks') return taskHeadline(summary);
  if (summary.mode === 'compare' && summary.edit?.isEmpty) return 'The instruction files have not changed.';
  const findings = findingsOf(summary);
  const among = (...keys: StandingKey[]): number =>
    findings.filter(({ standing }) => keys.some((key) => key === standing.key)).length;
  const all = count(findings.length, summary.agents.length > 1 ? 'result' : 'check');
  const verb = (amount: number, one: string, many: string): string =>
    `${amount} of ${all} ${amount === 1 || findings.length === 1 ? one : many}`;
  const gates = findings.map(({ result }) => gateOf(result, summary.mode));
  const [failing, unmeasured] = [
    gates.filter((gate) => gate === 'fail'),
    gates.filter((gate) => gate === 'unmeasured'),
  ];

  if (summary.mode !== 'compare' && failing.length > 0) return `${verb(failing.length, 'fails', 'fail')} the gate.`;
  if (unmeasured.length > 0) return `No verdict from the gate: ${verb(unmeasured.length, 'is', 'are')} unmeasured.`;
  if (summary.mode === 'check')
    return `The gate passes${among('exempt') ? `, with ${among('exempt')} of ${all} exempt` : ''}.`;
  if (!findings.some(({ tallies }) => tallies.some(({ tally }) => judgedIn(tally) > 0))) return 'Nothing was measured.';

  const open = among('unclear', 'unmeasured', 'undelivered');
  const end = open > 0 ? `; ${open} ${open === 1 ? 'has' : 'have'} no verdict.` : '.';
  switch (summary.mode) {
    case 'compliance': {
      const provisional = findings.filter(
        ({ standing, tags }) => standing.key === 'high' && tags.includes('provisional'),
      );
      const caveat = provisional.length > 0 ? `, ${provisional.length} provisionally` : '';
      return `${verb(among('high'), 'passes', 'pass')} at least 90% of the time${caveat}${end}`;
    }
    case 'decay': {
      const low = among('holds-low', 'fails-unpadded');
      const lowAnyway = low > 0 ? `; ${low} ${low === 1 ? 'is' : 'are'} low from the start` : '';
      return `${verb(among('decays'), 'decays', 'decay')} in a long context${lowAnyway}${end}`;
    }
    case 'ablate':
      if (among('conflict') > 0) return 'Another rule gets in its way.';
      if (findings.every(({ advice }) => advice.code === 'followed'))
        return `It is ${isOnlyAsked(summary) ? 'known' : 'followed'}: there is nothing to explain.`;
      return among('wording') > 0 ? 'The cause is its own wording.' : 'No cause could be confirmed.';
    case 'improve':
      if (findings.some(({ result }) => 'regressions' in result && result.regressions.length > 0))
        return 'A rewrite does better, at the cost of other rules.';
      if (among('better') === 0) return 'No rewrite was shown to do better.';
      return `A rewrite does better${open > 0 ? `; its effect on ${count(open, 'other check')} is unclear` : ''}.`;
    case 'compare':
      return `${among('worse')} of ${all} got worse and ${among('better')} got better${end}`;
  }
}

/** The agents, the calls and the cost. */
export function factsOf({ agents, calls, cost, overage }: Summary): string[] {
  const equivalent = !overage && agents.some(({ billing }) => billing === 'subscription') ? ' API-equivalent' : '';
  return [...agents.map(agentLabel), count(calls, 'call'), ...(cost === null ? [] : [dollars(cost) + equivalent])];
}

export function agentLabel(agent: AgentIdentity & { answeredBy?: string[] }): string {
  const { key, kind, version, model, defaultModel, answeredBy = [], effort, simulated } = agent;
  const models = answeredBy.join(' and ') || (model ?? defaultModel ?? (kind !== 'command' && 'a model of its choice'));
  const real = [version, models, effort && `${effort} effort`].filter(Boolean);
  const details = simulated ? (key.includes('simulated') ? [] : ['simulated']) : real;
  return details.length === 0 ? key : `${key} (${details.join(', ')})`;
}

function taskHeadline({ leaderboard: { entries, withheld } }: SummaryOf<'tasks'>): string {
  const field = entries.filter(({ arm, tally }) => arm === entries[0]!.arm && tally.rate !== null);
  const [first] = field;
  if (!first) return 'Nothing was measured.';
  if (field.length === 1) return `${first.agent} succeeds in ${rateText(first.tally)} of its trials.`;
  if (withheld.length > 0) return 'No ranking can be shown for this run.';
  const leaders = field.filter(({ rank }) => rank === 1).map(({ agent }) => agent);
  if (leaders.length === 1) return `${first.agent} leads, with success in ${rateText(first.tally)} of its trials.`;
  return `${leaders.slice(0, -1).join(', ')} and ${leaders.at(-1)} tie: the difference may be noise.`;
}
