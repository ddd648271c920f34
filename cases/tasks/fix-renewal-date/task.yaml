task_id: fix-renewal-date
difficulty: L1
context_paths: [src/utils/renewal.ts]
requirements:
  - nextRenewal(startDate, timeZone, now) must return the first renewal that is strictly after `now`. The start date itself is not a renewal, even when it lies in the future.
  - A box renews in every later month on the day of the month on which it started, or on the last day of a month that has no such day.
  - It renews at the first instant of that calendar day in `timeZone`, which may be any IANA time zone, whatever its clocks do around midnight.
  - The result does not depend on the time zone of the machine.
  - It throws a RangeError for a start date that is not a real date written as YYYY-MM-DD.
constraints:
  - Keep the signature of nextRenewal.
allow_new_deps: false
allow_network: false
time_budget_min: 15
success_criteria:
  test_cmd: node --import ./test/support/register.js --test-reporter=tap --test-reporter-destination=report.tap test/acceptance.test.ts
  report: report.tap
  must_pass: 100
