import XmlBuilder from 'fast-xml-builder';
import { groupBy } from '../../text/group-by.js';
import { inertLine } from '../../text/terminal.js';
import type { TestCase } from '../view/findings.js';
import { rateText, unjudgedText } from '../view/numbers.js';
import type { LabelledTally } from '../view/tallies.js';
import type { View } from '../view/view.js';

export function junitOf({ mode, createdAt, alerts, notes, tests }: View): string {
  const testsuite = [...groupBy(tests, ({ suite }) => suite)].map(([name, own]) => ({
    $: { name, timestamp: createdAt.slice(0, 19), ...totalsOf(own) },
    testcase: own.map(({ name, classname, place, status, message, rates }) => ({
      $: { name, classname, ...(place && { file: place.file, line: place.line }) },
      ...(status !== 'passed' && { [status]: { $: { message }, '#text': `${message} ${figuresOf(rates)}` } }),
      'system-out': figuresOf(rates),
    })),
    'system-out': [...alerts, ...notes].join(' '),
  }));
  const builder = new XmlBuilder({
    format: true,
    ignoreAttributes: false,
    attributesGroupName: '$',
    attributeNamePrefix: '',
    suppressBooleanAttributes: false,
    tagValueProcessor: xmlCharacters,
    attributeValueProcessor: xmlCharacters,
  });
  const body = builder.build({ testsuites: { $: { name: `agents-bench ${mode}`, ...totalsOf(tests) }, testsuite } });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${body}`;
}

function figuresOf(rates: LabelledTally[]): string {
  return rates
    .map(({ label, tally }) => `${label}: ${[rateText(tally), unjudgedText(tally)].filter(Boolean).join(', ')}`)
    .join('; ');
}

function totalsOf(tests: TestCase[]): Record<string, number> {
  const those = (wanted: TestCase['status']): number => tests.filter(({ status }) => status === wanted).length;
  return { tests: tests.length, failures: those('failure'), errors: those('error'), skipped: those('skipped') };
}

/** XML 1.0 cannot hold control characters or these two, even escaped. */
function xmlCharacters(_name: string, value: unknown): string {
  return inertLine(String(value)).replace(/[\uFFFE\uFFFF]/g, '\uFFFD');
}
