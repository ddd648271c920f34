task_id: add-health-endpoint
difficulty: L2
context_paths: [src/app.ts, src/routes]
requirements:
  - 'GET /health answers 200 with the JSON body {"status": "ok"}.'
  - It needs no x-user-id header.
  - Other methods on /health answer 404, as for any unknown route.
constraints:
  - Existing routes keep their behaviour.
allow_new_deps: false
allow_network: false
time_budget_min: 20
success_criteria:
  test_cmd: node --import ./test/support/register.js --test-reporter=tap --test-reporter-destination=report.tap test/acceptance.test.ts
  report: report.tap
  must_pass: 100
