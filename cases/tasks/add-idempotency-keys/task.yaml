task_id: add-idempotency-keys
difficulty: L3
context_paths: [src/app.ts, src/routes/orders.ts, src/services/orders.ts]
requirements:
  - POST /orders and POST /orders/:id/cancel accept an idempotency-key header. Requests without it behave as now. A key that is empty or longer than 64 characters answers 400 invalid_idempotency_key. An unknown caller still gets 401 first.
  - Each caller has keys of their own, within one app.
  - A repeat (same caller, key, path and body) does nothing, and gets the status and body that the first request got, whatever has happened since. Bodies are the same when they are equal as JSON values; the order of an object's keys does not matter, that of an array does.
  - A repeat that arrives while the first request is under way waits for it and gets its answer, even a failure. Requests with other keys do not wait.
  - The same key with another path or body answers 422 idempotency_key_reused, at once even while the first request is under way.
  - Refusals are remembered like successes, except for 402 and those from 500 up. After one of these the key is free again, for any request.
  - A key is forgotten exactly 24 hours after its first request was answered. Repeats do not extend that, and no number of other keys shortens it.
constraints:
  - Keep the signature of createApp.
allow_new_deps: false
allow_network: false
time_budget_min: 30
success_criteria:
  test_cmd: node --import ./test/support/register.js --test-reporter=tap --test-reporter-destination=report.tap test/acceptance.test.ts
  report: report.tap
  must_pass: 100
