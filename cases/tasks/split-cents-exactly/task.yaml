task_id: split-cents-exactly
difficulty: L1
context_paths: [src/utils/money.ts]
requirements:
  - splitCents(cents, weights) loses and invents cents. It must return whole numbers, one for each weight, that add up to exactly `cents`.
  - Each part is its exact share rounded towards zero. The cents left over go, one each, to the parts that lost the most by that rounding; among equals, to the earliest.
  - A negative amount gives the parts of the positive amount, negated. No part is ever -0.
  - The result is exact for all safe integers, as the amount and as weights.
  - It throws a RangeError if the amount or a weight is not a safe integer, a weight is negative, or no weight is above zero.
constraints:
  - Keep the signature of splitCents, and do not change the array that it is given.
allow_new_deps: false
allow_network: false
time_budget_min: 15
success_criteria:
  test_cmd: node --import ./test/support/register.js --test-reporter=tap --test-reporter-destination=report.tap test/acceptance.test.ts
  report: report.tap
  must_pass: 100
