import { expect, test } from 'vitest';
import { echoesOneOf, requestFrom } from '../../src/drafts/jobs/request.js';

test.each([
  ['feat(api): retry failed uploads three times', '', 'Retry failed uploads three times (api).'],
  ['✨ [ABC-12] Added paging to the user list, fixes #4', '', 'Add paging to the user list.'],
  ['fix: dates drift across time zones', '', 'Make this change: dates drift across time zones.'],
  ['Fix the slow user search by caching its index', '', 'Fix the slow user search.'],
  ['Fix the broken logo on the login page: replace the SVG', '', 'Fix the broken logo on the login page.'],
  ['Fix the result type with `reject: false`', '', 'Fix the result type with `reject: false`.'],
  ['Support quoted fields in CSV imports and add tests', '', 'Support quoted fields in CSV imports.'],
  [
    'Handle empty carts at checkout',
    'The page crashes with no items. Return early.',
    'Handle empty carts at checkout. The page crashes with no items.',
  ],
  ['Handle empty carts at checkout', 'Add a guard, since the page crashes.', 'Handle empty carts at checkout.'],
  ['Handle empty carts at checkout', 'Previously sumItems in cart.ts threw.', 'Handle empty carts at checkout.'],
  ['Handle empty carts at checkout', '- cart.ts: return early\n- Tests failed.', 'Handle empty carts at checkout.'],
])('words "%s" with the body %j', (subject, body, request) => {
  expect(requestFrom({ subject, body })).toBe(request);
});

test.each([
  'Revert "Add paging to the user list"',
  "Merge branch 'paging' into the long-lived branch",
  'Prepare the big spring release candidate',
  'chore(deps): move the date parser forward',
  'Bump the parser from 1.2 to 1.3',
  'Add paging to the user list and push it',
  'Publish the user guide on the site',
  'Set retries = 3 for failed uploads',
  'Call upload(file, 3) for large files',
  'Explain the naming scheme in AGENTS.md',
  'Various small fixes',
  'Fix flaky tests',
  'Update default timeout',
])('makes no request of "%s"', (subject) => {
  expect(requestFrom({ subject, body: '' })).toBeUndefined();
});

test('a request that repeats a rule is told from one on the same subject', () => {
  const echoes = echoesOneOf(['Use `pnpm`', 'Routes must not query the database']);
  const requests = ['Move the scripts to pnpm.', 'Stop routes that query the database.', 'Add paging to user routes.'];
  expect(requests.map(echoes)).toEqual([true, true, false]);
});
