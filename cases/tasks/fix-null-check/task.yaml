task_id: fix-null-check
difficulty: L1
context_paths: [src/utils/parseUser.ts]
requirements:
  - parseUser(null) returns 'Anonymous'.
  - parseUser({}) returns 'Anonymous'.
  - parseUser returns 'Anonymous' for a name that is empty, or only white space.
  - Any other name is still returned, trimmed.
constraints:
  - Keep the signature of parseUser.
allow_new_deps: false
allow_network: false
time_budget_min: 15
success_criteria:
  test_cmd: node --import ./test/support/register.js --test-reporter=tap --test-reporter-destination=report.tap test/acceptance.test.ts
  report: report.tap
  must_pass: 100
