task_id: paginate-orders
difficulty: L2
context_paths: [src/routes/orders.ts, src/services/orders.ts]
requirements:
  - 'GET /orders answers {"orders": [...], "nextCursor": ...} with one page of the caller''s orders, highest createdAt first. Of orders with the same createdAt, the one placed later comes first. The clock is sometimes set back.'
  - '`limit` is the page size, 20 when absent. Anything but a whole number from 1 to 100, in plain digits, answers 400 invalid_limit.'
  - '`status` keeps only the paid or the cancelled orders. Any other value answers 400 invalid_status.'
  - nextCursor is null exactly when no further order follows. Otherwise it is a string that can be put in a URL as it is, as `cursor`, to get the next page with any limit.
  - Paging never repeats an order and never skips one that still matches, although orders are placed or cancelled between pages.
  - A cursor that this service did not hand out, or handed out for another caller or another `status`, answers 400 invalid_cursor.
constraints:
  - Orders keep their present fields.
allow_new_deps: false
allow_network: false
time_budget_min: 20
success_criteria:
  test_cmd: node --import ./test/support/register.js --test-reporter=tap --test-reporter-destination=report.tap test/acceptance.test.ts
  report: report.tap
  must_pass: 100
