import type { Run } from '../../ledger/types.js';
import { indexTrials } from '../../report/trials/records.js';
import type { Finding } from '../../report/view/findings.js';
import type { RuleResult } from '../../report/view/rules.js';
import { conditionText, type LabelledTally } from '../../report/view/tallies.js';
import { clipLine } from '../../text/clip.js';
import { blank, type Block, faint, table, text, toned } from '../layout/blocks.js';
import { findingDetails, proofBlocks, rateAndInterval, rateCell, standingLine } from '../run/finding.js';
import { ruleLine } from '../run/rule.js';
import { type Page, textPage } from './page.js';
import { trialsPage } from './trials-page.js';

const LONGEST_IN_A_HEAD = 160;

/** Shows a rule's advice and the proof of a failure. Below that come its trials, or its checks if it has several. */
export function rulePage(rule: RuleResult, run: Run | undefined): Page {
  const { findings, change } = rule;
  const title = clipLine(rule.text, 30);
  const lead = change?.finding ?? findings[0];
  if (!lead)
    return textPage(title, [
      text(ruleLine(rule, 2000)),
      blank,
      text(change?.advice ?? 'No check of this run tested it.'),
    ]);
  if (findings.length === 1) return findingPage(rule, lead, run);
  return {
    title,
    head: [text(ruleLine(rule)), ...firstProof(lead), ...findingDetails(lead, '  ')],
    columns: ['check', '', ''].map(faint),
    items: findings.map((finding) => {
      const { name, main, standing, tags } = finding;
      const verdict = [
        toned(standing.tone, `${standing.symbol} ${standing.label}`),
        ...tags.map((tag) => faint(`, ${tag}`)),
      ];
      return { row: [name, rateCell(main.tally), verdict], open: () => findingPage(rule, finding, run) };
    }),
  };
}

export function tallyTable(rates: LabelledTally[]): Block {
  return table(
    rates.map((rate) => [faint(conditionText(rate)), ...rateAndInterval(rate.tally)]),
    '  ',
  );
}

/** A finding that has trials lists them. Any other shows all its failures. */
function findingPage(rule: RuleResult, finding: Finding, run: Run | undefined): Page {
  const { check, name, standing, tags, rates, trials, failures } = finding;
  const head = [
    text(ruleLine(rule)),
    text([...standingLine(standing), ...tags.map((tag) => faint(`; ${tag}`))]),
    tallyTable(rates),
  ];
  if (!run || !trials) {
    const proofs = failures.flatMap((failure) => [blank, ...proofBlocks(finding, failure, '  ', 10_000)]);
    return textPage(name, [...head, ...findingDetails(finding, '  '), ...proofs]);
  }
  return trialsPage({
    run,
    id: check,
    title: name,
    head: [...head, ...findingDetails(finding, '  '), ...firstProof(finding)],
    trials: indexTrials(run)(trials.agent, trials.subject),
  });
}

function firstProof(finding: Finding): Block[] {
  return finding.failures.slice(0, 1).flatMap((failure) => proofBlocks(finding, failure, '  ', LONGEST_IN_A_HEAD));
}
