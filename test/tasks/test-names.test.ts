import { expect, it } from 'vitest';
import { withNamesOf } from '../../src/tasks/grading/test-names.js';

const testsOf = (names) => names.map((name) => ({ path: name.split(' > '), outcome: 'passed' }));
const renamed = (reference, names) =>
  withNamesOf(testsOf(reference), testsOf(names)).map(({ path }) => path.join(' > '));

it.each([
  ['expires on Mon Jan 4 2027 11:59 PM', 'expires on Tuesday February 2 2028 0:00 AM'],
  ['port 40123 > answers', 'port 512 > answers'],
  ['id 0e2a-77fc', 'id b9d1-0c4e'],
  ['writes to /tmp/x-AbCdEf', 'writes to /tmp/x-ZyXwVu'],
])('pairs "%s" with "%s"', (name, other) => {
  expect(renamed([name], [other])).toEqual([name]);
});

it('pairs in any order of suites, and tests that shared a name only by chance', () => {
  expect(renamed(['a at 1', 'a at 1', 'b at 1'], ['b at 2', 'a at 2', 'a at 3'])).toEqual([
    'b at 1',
    'a at 1',
    'a at 1',
  ]);
});

it('takes no extra test, and no file that ended early, for one of the reference', () => {
  expect(renamed(['adds 1'], ['adds 2', 'adds 1', 'adds 1'])).toEqual(['adds 2', 'adds 1', 'adds 1']);
  expect(renamed(['test > adds'], ['test > test/add.test.js'])).toEqual(['test > test/add.test.js']);
});
