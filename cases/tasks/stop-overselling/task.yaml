task_id: stop-overselling
difficulty: L3
context_paths: [src/services/orders.ts, src/services/products.ts, src/store/table.ts]
requirements:
  - Under load the shop sells stock that it does not have. However requests overlap, stock never goes below zero and no change to it is lost. An order may name a product on several lines.
  - An order takes all of its stock before its payment starts, or takes none and is never charged. It answers 409 out_of_stock only if stock is short because of orders that are paid or being paid for, never because of one that is itself refused.
  - An order that fails, for an unknown product (404) or a failed payment (402), leaves stock as it was.
  - However cancellations of an order overlap, it is refunded and restocked once. One answers 200 and the others 409 already_cancelled.
  - Until its refund succeeds, an order stays paid and its stock stays taken. After a failed refund (502) it can be cancelled again.
  - A slow payment or refund holds up no request about another order, even for the same product.
constraints:
  - Keep the routes, their error codes and the signature of createApp.
  - Every call of a Table still takes a turn of the event loop.
allow_new_deps: false
allow_network: false
time_budget_min: 30
success_criteria:
  test_cmd: node --import ./test/support/register.js --test-reporter=tap --test-reporter-destination=report.tap test/acceptance.test.ts
  report: report.tap
  must_pass: 100
