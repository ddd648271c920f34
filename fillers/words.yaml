# Word lists for the {slots} of the fillers. All of it is about a made-up ferry company's systems, so that it has no
# bearing on the repo under test.
system: [timetable, ticketing, berth planner, tide feed, manifest, fare engine, gate reader, crew roster, refund desk,
  weather relay, cargo ledger, signage, waitlist, fuel log, lost property, season pass, pier camera, cabin allocator]
host: [north-pier, south-pier, dry-dock, lighthouse, breakwater, slipway, terminal-a, terminal-b, harbour-office, boathouse]
thing: [sailing, booking, crossing, vehicle slot, cabin, boarding pass, tide reading, fare band, shift, cargo note,
  refund, berth window, group ticket, delay notice, fuel entry, gate scan, voucher, passenger count]
things: [sailings, bookings, crossings, vehicle slots, cabins, boarding passes, tide readings, fare bands, shifts,
  cargo notes, refunds, berth windows, group tickets, delay notices, fuel entries, gate scans, vouchers]
part: [cache, queue, scheduler, importer, exporter, nightly job, retry loop, connection pool, parser, replica, lock table,
  rate limiter, archive step, reconciler, clock source, batch writer, search view, message bus]
field: [departure time, deck number, vehicle length, fare class, port code, party size, tide height, issue date,
  seat count, currency, route name, gate number, weight, expiry, crew grade]
moment: [the morning peak, the last crossing, the clock change, the holiday weekend, the nightly restart, the storm closure,
  the timetable switch, month end, the fare update, the regatta, the power cut, the first sailing, low tide]
day: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
symptom:
  - show up twice
  - go missing
  - arrive out of order
  - keep a stale {field}
  - lose their {field}
  - stay pending
  - expire early
  - land on the wrong day
  - come back empty
  - take {2..40} seconds to appear
cause:
  - two writers racing for one row
  - a rounding step that happens twice
  - a clock that drifts by {2..90} seconds
  - a page boundary that moves between reads
  - a retry that outlives its lock
  - local time stored without its offset
  - a batch that is acknowledged before it is saved
  - a replica that lags by {3..200} seconds
  - a key that is reused after midnight
  - an empty {field} being read as zero
  - a buffer that fills during {moment}
  - a sort that is not stable
measure: [median latency, tail latency, queue depth, memory use, miss rate, retry count, lock wait, batch size, disk use, lag]
trend: [doubled, halved, stayed flat, crept up, dropped sharply, rose in steps, swung back and forth, levelled off]
hedge: [probably, most likely, apparently, quite possibly, seemingly, perhaps]
option:
  - one shared queue
  - a queue for each port
  - a nightly snapshot
  - an event feed
  - polling every {5..90} seconds
  - a copy kept at the pier
  - one table for each season
  - an append-only journal
  - a lease of {10..120} seconds
  - a warm standby
quality: [cost, recovery time, freshness, simplicity at the gate, storage, audit effort, staff training, behaviour when offline]
team: [the pier staff, the finance office, the night shift, the freight desk, the call centre, the harbour master's office]
state: [queued, held, confirmed, boarded, cancelled, rebooked, lapsed, settled, closed, disputed]
level: [INFO, INFO, INFO, INFO, DEBUG, DEBUG, NOTICE, WARN]
time: ['{10..23}:{10..59}:{10..59}.{100..999}']
