import type { InitResult } from '../drafts/init.js';
import { formatPlace } from '../errors.js';
import type { RuleLocation } from '../instructions/types.js';
import { count, dollars } from '../report/view/numbers.js';
import type { AgentDrafting } from '../setup/init.js';
import { printJson } from './json.js';
import { blank, faint, sections, strong, table, text, verbatim, type Block } from './layout/blocks.js';
import { print } from './print.js';
import { printWarnings, ruleInBrief } from './rules.js';

const MOST_LISTED = 5;

/** Shows the private text that would be saved. */
export async function approveRequests(
  prompts: string[],
  { yes, dryRun }: { yes: boolean; dryRun: boolean },
): Promise<boolean> {
  if (prompts.length === 0) {
    printWarnings(['No new request of the last 90 days is fit to be a job.']);
    return false;
  }
  const title = strong(
    `${count(prompts.length, 'request')} of yours would be saved, for all who read the repo to see:`,
  );
  print(sections([text(title)], ...prompts.map((prompt) => [text(JSON.stringify(prompt))]), [blank]), process.stderr);
  return dryRun || (await import('./confirm-private.js')).confirmPrivate('Save them?', yes);
}

/** The free drafts are shown at once, before any offer of an agent. */
export function printInit(result: InitResult, { json }: { json: boolean }): void {
  printWarnings(result.warnings);
  if (!json) print([...sections(outcome(result), listOf('Not tested', result.undrafted)), blank]);
}

/** Ends the output. With --json, this is the one document. */
export function printAgentDrafting(
  result: InitResult,
  drafting: AgentDrafting | undefined,
  { json }: { json: boolean },
): void {
  const { replaced = 0, rejected = [], calls = 0, cost = null, warnings = [] } = drafting ?? {};
  printWarnings(warnings);
  if (json)
    return printJson({ ...result, replaced, rejected, calls, cost, warnings: [...result.warnings, ...warnings] });
  const spent = `${count(calls, 'call')}${cost === null ? '' : `, for ${dollars(cost)}`}`;
  const byAgent = text([
    strong(`The agent's patterns replaced the judge of ${count(replaced, 'rule')}.`),
    ` This took ${spent}.`,
  ]);
  const nextSteps = [
    text('Read the checks, then see what a run would cost with "agents-bench compliance --dry-run".'),
    ...(!drafting && result.judged > 0
      ? [text(faint('"agents-bench init --with AGENT" has an agent write patterns for the judged rules.'))]
      : []),
  ];
  print(sections(drafting ? [byAgent] : [], listOf('Still judged', rejected), nextSteps));
}

function outcome({
  file,
  jobsFile,
  dryRun,
  rules,
  alreadyCovered,
  watched,
  judged,
  checks,
  jobs,
  jobsFromCommits,
}: InitResult): Block[] {
  const kinds = [
    `${watched} watched by patterns`,
    `${judged} judged by a model`,
    ...(alreadyCovered > 0 ? [`${alreadyCovered} from before`] : []),
  ];
  const headline = `${alreadyCovered + watched + judged} of ${count(rules, 'rule')} ${dryRun ? 'would have' : 'have'} a check`;
  if (checks.length + jobs.length === 0) return [text([strong(`${headline}.`), ' Nothing new was drafted.'])];
  return [
    text([strong(headline), `: ${kinds.join(', ')}.`]),
    ...(file ? [verbatim([`  ${file}`, faint(`  ${count(checks.length, 'check')}`)])] : []),
    ...(jobsFile
      ? [verbatim([`  ${jobsFile}`, faint(`  ${count(jobs.length, 'job')}, ${jobsFromCommits} of them from commits`)])]
      : []),
  ];
}

function listOf(title: string, rules: (RuleLocation & { detail: string })[]): Block[] {
  if (rules.length === 0) return [];
  const rows = rules
    .slice(0, MOST_LISTED)
    .map((rule) => [faint(formatPlace(rule)), ruleInBrief(rule.text, 50), faint(rule.detail)]);
  const more = rules.length > MOST_LISTED ? `, of which these are the first ${MOST_LISTED}` : '';
  return [text([strong(title), faint(`  ${count(rules.length, 'rule')}${more}`)]), table(rows, '  ')];
}
