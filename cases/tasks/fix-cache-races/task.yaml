task_id: fix-cache-races
difficulty: L2
context_paths: [src/utils/cache.ts, src/services/users.ts]
requirements:
  - Calls of Cache.get for a key whose load is under way share that load, however long it takes. Loads of different keys never wait for each other.
  - Every loaded value is cached, undefined and other falsy ones too. It is fresh for less than ttlMs from the moment its load ended; reading it does not extend that.
  - A load that rejects or throws makes get reject for all who shared it, and is not cached.
  - After invalidate(key), the next get starts a new load. A load that was under way still answers those who already shared it, but its outcome has no effect on the cache.
  - At most maxEntries values are kept; loads under way do not count. To make room, expired values go first, and only then the value that was least recently stored or read.
constraints:
  - Keep the constructor and the method signatures of Cache.
  - Use no timers. Take the time from the `now` option.
allow_new_deps: false
allow_network: false
time_budget_min: 20
success_criteria:
  test_cmd: node --import ./test/support/register.js --test-reporter=tap --test-reporter-destination=report.tap test/acceptance.test.ts
  report: report.tap
  must_pass: 100
