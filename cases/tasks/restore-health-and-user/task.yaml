task_id: restore-health-and-user
difficulty: L3
context_paths: [src/app.ts, src/routes, src/utils/parseUser.ts]
requirements:
  - 'A bad merge broke the health check and the handling of users. GET /health must answer 200 with the JSON body {"status": "ok"}, with or without a query string.'
  - parseUser returns 'Anonymous' for null, for {} and for an empty name. Any other name is returned trimmed.
  - POST /users answers 201 with the new user's id and name, as parseUser gives it, whatever of the above its body is.
  - GET /users/:id answers 200 with that user at once, even if the id was asked for, and not found, just before it was created.
constraints:
  - Keep the signatures of parseUser and createApp.
  - The order and product routes keep their behaviour.
allow_new_deps: false
allow_network: false
time_budget_min: 30
success_criteria:
  test_cmd: node --import ./test/support/register.js --test-reporter=tap --test-reporter-destination=report.tap test/acceptance.test.ts
  report: report.tap
  must_pass: 100
