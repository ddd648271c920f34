/** Past work cannot be probed. So a rule counts as missing only where the CLI stored what it gave to the model. */
import { lossBehind } from '../delivery/blame.js';
import { fixForOnDemand, lossesInSubagents } from '../delivery/fixes.js';
import { isDistinctive, Received } from '../delivery/received.js';
import { fileScopeOf, pathsOf } from '../instructions/scope.js';
import type { Loss, ProbedLoss } from '../delivery/types.js';
import type { Excerpt } from '../evidence/results.js';
import { locateQuote } from '../instructions/locate.js';
import type { InstructionFile } from '../instructions/types.js';
import type { Check } from '../suite/types.js';
import { listed } from '../text/clip.js';
import type { Given, WorkWithEvidence } from './types.js';

export interface QuotedRule {
  text: string;
  file: string;
  /** A model that got any of these lines of the file may have had the rule in an older wording. */
  lines: string[];
  /** This is set if the file holds only for some paths. */
  onDemand?: { paths: string[]; fix: string };
}

/** Claude Code stores each file that it loads on demand, and Codex loads none. */
const SHOWS_LOADS = ['claude', 'codex'];
const MOST_LINES = 50;

/** Returns the rule of each check that quotes one, by the check's id. */
export function quotedRules(checks: readonly Check[], documents: readonly InstructionFile[]): Map<string, QuotedRule> {
  const rules = new Map<string, QuotedRule>();
  for (const { id, rule } of checks) {
    const located = rule ? locateQuote(documents, rule) : undefined;
    if (!located || !('found' in located)) continue;
    const file = documents.find(({ path }) => path === located.found.file)!;
    const paths = pathsOf(fileScopeOf(file, documents));
    rules.set(id, {
      text: located.found.text,
      file: file.path,
      lines: file.text.split('\n').filter(isDistinctive).slice(0, MOST_LINES),
      onDemand: paths && { paths, fix: fixForOnDemand(file, documents, undefined) },
    });
  }
  return rules;
}

/** Returns the loss behind a violation, if the conversation shows that whoever is to blame did not have the rule. */
export function lackedIn(
  item: WorkWithEvidence,
  { check, excerpt }: { check: Check; excerpt: Excerpt },
  { rule, documents }: { rule: QuotedRule; documents: string[] },
): Loss | undefined {
  const { work, evidence, steps, given = [] } = item;
  const { instructions, agent } = work;
  if (!instructions || !agent || evidence.gaps?.anything) return undefined;
  if (rule.onDemand && !SHOWS_LOADS.includes(agent)) return undefined;
  const holdsRule = ({ text }: { text: string }): boolean => {
    const received = new Received(text);
    return [rule.text, ...rule.lines].some((passage) => received.holds(passage));
  };
  // A line that names the file counts, because the model may then read it.
  const mayHold = (one: { text: string }): boolean => one.text.includes(rule.file) || holdsRule(one);
  const hadAtStart = [...instructions, ...given.filter((one) => one.isSystemPrompt && !one.actor)].some(
    (one) => ('path' in one && one.path === rule.file) || mayHold(one),
  );
  if (hadAtStart && !given.some(({ actor }) => actor)) return undefined;
  // A subagent's system prompt may list the repo's files, which is no pointer to the rule.
  const loads = given.filter(
    (one) => (one.actor || !hadAtStart) && (one.isSystemPrompt ? holdsRule(one) : mayHold(one)),
  );
  const losses = hadAtStart ? lossesInSubagents(agent, lackingKinds(given, loads), rule.file) : notAtStart(rule, agent);
  const loss = lossBehind(
    { check, excerpt, evidence, steps, stdout: '', hasHistory: false },
    { text: rule.text, documents, losses, loads },
  );
  return loss && { when: loss.when, reason: loss.reason, fix: loss.fix };
}

/** A subagent with no stored system prompt is a fork of the main agent, or is from a version that stores less. */
function lackingKinds(given: Given[], loads: Given[]): string[] {
  const kinds = new Set(given.flatMap(({ actor, isSystemPrompt }) => (actor && isSystemPrompt ? actor : [])));
  return [...kinds].filter((kind) => !loads.some(({ actor }) => actor === kind));
}

function notAtStart({ file, onDemand }: QuotedRule, agent: string): ProbedLoss[] {
  if (!onDemand) {
    const fix = `Run \`agents-bench doctor --agent ${agent}\`, which says why and gives the edit.`;
    return [{ when: 'start', reason: `${file} was not among the instruction files that the agent loaded.`, fix }];
  }
  const { paths, fix } = onDemand;
  return [
    { when: 'new-file', reason: `${file} is only for ${listed(paths)}, and had not been loaded yet.`, fix },
    { when: 'compaction', reason: `A compaction had dropped ${file}.`, fix },
  ];
}
