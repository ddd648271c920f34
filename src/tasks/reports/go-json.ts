import * as z from 'zod';
import { testsOfFailedGroup } from './group.js';
import type { ReportFormat, TestResult } from './types.js';

const event = z.object({
  Action: z.string(),
  Package: z.string().default(''),
  Test: z.string().optional(),
  Output: z.string().default(''),
});
type Event = z.output<typeof event>;

/** A test counts as failed from its start, because a panic or an exit leaves it without an end. */
const OUTCOMES = new Map<string, TestResult['outcome']>([
  ['run', 'failed'],
  ['fail', 'failed'],
  ['pass', 'passed'],
  ['skip', 'skipped'],
]);

export const goJson: ReportFormat = {
  name: 'go test JSON',
  signature: /^\{(?:"(?:Time|ImportPath)":"[^"\n]*",)?"Action":/m,
  parse(text) {
    const packages = new Map<string, Map<string, TestResult>>();
    const passedPackages = new Set<string>();
    for (const { Action, Package, Test } of eventsIn(text)) {
      const outcome = OUTCOMES.get(Action);
      if (outcome === undefined) continue;
      if (!packages.has(Package)) packages.set(Package, new Map());
      if (Test !== undefined) packages.get(Package)!.set(Test, { path: [Package, Test], outcome });
      else if (outcome === 'passed') passedPackages.add(Package);
    }
    return [...packages].flatMap(([name, byName]) => {
      const tests = [...byName.values()];
      return passedPackages.has(name) ? tests : testsOfFailedGroup(tests);
    });
  },
  messages(text) {
    const events = eventsIn(text);
    const keyOf = ({ Package, Test }: Event): string => `${Package} ${Test}`;
    const fine = new Set(events.filter(({ Action }) => Action === 'pass' || Action === 'skip').map(keyOf));
    return events.map((each) => (fine.has(keyOf(each)) ? '' : each.Output)).join('');
  },
};

/** Before version 1.24, Go prints a plain line among the events for a package that does not build. */
function eventsIn(text: string): Event[] {
  return text
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => event.parse(JSON.parse(line)));
}
