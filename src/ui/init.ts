import type { InitResult, Leftover } from '../drafts/init.js';
import { formatPlace } from '../errors.js';
import { count, dollars } from '../report/view/numbers.js';
import { listed } from '../text/clip.js';
import { groupBy } from '../text/group-by.js';
import { printJson } from './json.js';
import { type Block, faint, type Row, sections, strong, table, text, verbatim } from './layout/blocks.js';
import { print } from './print.js';
import { printWarnings, ruleInBrief } from './rules.js';

const REASONS: Record<Leftover['reason'], string> = {
  'no-pattern': 'Not drafted: no safe pattern fits',
  vague: 'Not drafted: too vague to test',
  rejected: "Not drafted: the agent's draft was dropped",
  deleted: 'Not drafted again: you deleted the check',
  'over-limit': 'Not drafted yet: run init again',
};

/** The outcome comes last, where a long list leaves it in view. */
export function printInit(result: InitResult, { json }: { json: boolean }): void {
  printWarnings(result.warnings);
  if (json) return printJson(result);
  const leftovers = [...groupBy(result.undrafted, ({ reason }) => reason)].map(([reason, rules]) => [
    text([strong(REASONS[reason]), faint(`  ${count(rules.length, 'rule')}`)]),
    table(
      rules.flatMap((rule): Row[] => [
        [faint(formatPlace(rule)), ruleInBrief(rule.text, 80)],
        ...(rule.detail ? [['', faint(rule.detail)]] : []),
      ]),
      '  ',
    ),
  ]);
  print(sections(...leftovers, outcome(result), nextSteps(result)));
}

function outcome({ file, dryRun, rules, alreadyCovered, cases, undrafted, calls, cost }: InitResult): Block[] {
  const checks = cases.flatMap((entry) => entry.checks).length;
  const drafted = `${count(checks, 'check')} in ${count(cases.length, 'case')}`;
  const headline =
    checks === 0 ? 'Nothing new was drafted.' : dryRun ? `Would draft ${drafted}.` : `Drafted ${drafted}:`;
  const earlier = alreadyCovered > 0 ? `, ${alreadyCovered} of them from before` : '';
  return [
    verbatim([strong(headline), file ? ` ${file}` : '']),
    ...(checks > 0
      ? [
          table(
            cases.map(({ id, checks }) => [id, faint(listed(checks, 4))]),
            '  ',
          ),
        ]
      : []),
    text(`${rules - undrafted.length} of ${count(rules, 'rule')} ${dryRun ? 'would have' : 'have'} a check${earlier}.`),
    ...(calls > 0
      ? [text(`This took ${count(calls, 'agent call')}${cost === null ? '' : `, for ${dollars(cost)}`}.`)]
      : []),
  ];
}

function nextSteps({ file, undrafted, calls }: InitResult): Block[] {
  const agentCanHelp = calls === 0 && undrafted.some(({ reason }) => reason === 'no-pattern');
  return [
    ...(file
      ? [text('Read the drafts, then see what a run would cost with "agents-bench compliance --dry-run".')]
      : []),
    ...(agentCanHelp ? [text(faint('"agents-bench init --with AGENT" has an agent draft the rest.'))] : []),
  ];
}
