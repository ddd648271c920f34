openers:
  - The nightly acceptance suite for the {=system} system finished, and this is the relevant part.
  - These results came from the staging rig at {=host} on {day}.
  - The vendor sent over their conformance results for the {=part}.
  - After the {=system} upgrade, the long scenario suite printed this.
material:
  - '  ok {1..900} a {state} {thing} keeps its {field} ({1..900} ms)'
  - '  ok {1..900} the {=part} accepts {2..500} {things} during {moment} ({1..900} ms)'
  - '  ok {1..900} a {thing} can go from {state} to {state} ({1..90} ms)'
  - '  ok {1..900} the {part} recovers when {host} restarts ({100..9000} ms)'
  - '  ok {1..900} totals for {day} match the {system} system ({1..900} ms)'
  - '  not ok {1..900} {things} do not {symptom}: wanted {1..50}, saw {51..99}'
  - '  slow {1..900} sorting {1000..90000} {things} by {field} ({2000..30000} ms)'
  - '  group {1..40}, {system}: {10..200} scenarios in {1..90}.{0..9} s'
remarks:
  - Last week's figures were much the same, as far as I remember.
  - The rig was shared with {team} that night, which may matter.
  - I have not compared it with the previous build yet.
findings:
  - The scenarios that did not pass all count {things}, and each is off in the same direction.
  - A shared cause is more likely than {2..7} separate ones, {hedge} {cause}.
  - The slow entries all sort by {field}, and their time grows faster than their size.
  - Recovery after a restart takes up to {2..9} seconds, which is within what {team} agreed to.
  - Everything about the {=part} passed, so the upgrade itself seems sound.
  - Timings on a shared rig vary by {20..70} percent, so the small differences mean little.
  - The group for the {system} system has {2..30} fewer scenarios than its neighbours, as it is newer.
