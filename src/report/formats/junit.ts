import XmlBuilder from 'fast-xml-builder';
import { judgedIn } from '../../stats/count.js';
import { inertLine } from '../../text/terminal.js';
import { gateOf } from '../exit-code.js';
import { groupBy } from '../../text/group-by.js';
import type { ExplainedResult, Summary, TaskResult } from '../types.js';
import { rateText, unjudgedText } from '../view/numbers.js';
import { standingOf } from '../view/standings.js';
import { talliesOf, type Result } from '../view/tallies.js';

type Status = 'passed' | 'failure' | 'error' | 'skipped';

interface TestCase {
  status: Status;
  attributes: Record<string, string | number>;
  message: string;
}

/** A suite for each agent, and a test for each check or task. */
export function junitOf(summary: Summary): string {
  const suites = [...groupBy(summary.results as Result[], ({ agent }) => agent)].map(([agent, results]) => {
    const simulated = summary.agents.some(({ key, simulated }) => key === agent && simulated);
    const tests = results.map((result) => ({
      ...('task' in result ? taskTest(result) : checkTest(result, summary.mode)),
      figures: figuresOf(result),
    }));
    return { name: `${agent}${simulated ? ' (simulated)' : ''}`, tests };
  });
  const testsuite = suites.map(({ name, tests }) => ({
    $: { name, timestamp: summary.createdAt.slice(0, 19), ...totalsOf(tests) },
    testcase: tests.map(({ status, attributes, message, figures }) => ({
      $: attributes,
      ...(status !== 'passed' && { [status]: { $: { message }, '#text': `${message} ${figures}` } }),
      'system-out': figures,
    })),
    'system-out': summary.notes.join(' '),
  }));
  const totals = totalsOf(suites.flatMap(({ tests }) => tests));
  const builder = new XmlBuilder({
    format: true,
    ignoreAttributes: false,
    attributesGroupName: '$',
    attributeNamePrefix: '',
    suppressBooleanAttributes: false,
    tagValueProcessor: xmlCharacters,
    attributeValueProcessor: xmlCharacters,
  });
  const body = builder.build({ testsuites: { $: { name: `agents-bench ${summary.mode}`, ...totals }, testsuite } });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${body}`;
}

function checkTest(result: ExplainedResult, mode: Summary['mode']): TestCase {
  const { key, tone, label } = standingOf(result);
  const gate = gateOf(result, mode);
  const byGate = { pass: 'passed', fail: 'failure', unmeasured: 'error' } as const;
  const byTone = { good: 'passed', fair: 'passed', warn: 'failure', bad: 'failure', none: 'skipped' } as const;
  return {
    status: gate && key !== 'exempt' ? byGate[gate] : byTone[tone],
    attributes: {
      name: result.check,
      classname: `${result.agent}.${result.case}`,
      ...(result.rule && { file: result.rule.file, line: result.rule.line }),
    },
    message: `${label}. ${result.advice.text}`,
  };
}

function taskTest({ agent, task, level, arm, tally }: TaskResult): TestCase {
  const unjudged = tally.assigned === 0 ? 'skipped' : 'error';
  return {
    status: judgedIn(tally) === 0 ? unjudged : tally.failed > 0 ? 'failure' : 'passed',
    attributes: { name: `${task} (${arm})`, classname: `${agent}.${level}` },
    message: `${tally.passed} of ${tally.assigned} trials succeeded.`,
  };
}

function figuresOf(result: Result): string {
  return talliesOf(result)
    .map(({ label, tally }) => `${label}: ${[rateText(tally), unjudgedText(tally)].filter(Boolean).join(', ')}`)
    .join('; ');
}

function totalsOf(tests: TestCase[]): Record<string, number> {
  const those = (wanted: Status): number => tests.filter(({ status }) => status === wanted).length;
  return { tests: tests.length, failures: those('failure'), errors: those('error'), skipped: those('skipped') };
}

/** XML 1.0 cannot hold control characters or these two, even escaped. */
function xmlCharacters(_name: string, value: unknown): string {
  return inertLine(String(value)).replace(/[\uFFFE\uFFFF]/g, '\uFFFD');
}
