openers:
  - This is what the {=system} system on {=host} wrote around {moment}.
  - Here is a slice of {day}'s log from the {=part}, trimmed to the minutes that matter.
  - The overnight output from {=host} looked different from usual, so I saved part of it.
  - An alert about {measure} went off at {time}. These lines surround it.
material:
  - '{time} {level} {=host} {=part}: took {2..400} {things} in {3..2000} ms'
  - '{time} {level} {=host} {thing} {10000..99999} moved from {state} to {state}'
  - '{time} {level} {host} {part}: {measure} at {1..99}.{0..9}, previous {1..99}.{0..9}'
  - '{time} {level} {=host} lease {100000..999999} renewed for {10..120} s by worker {1..16}'
  - '{time} {level} {host} no answer from the {system} system after {100..5000} ms, try {1..5} of 5'
  - '{time} {level} {=host} checkpoint {1000..99999} written, {1..900} kB, {0..40} {things} pending'
  - '{time} {level} {host} {thing} {10000..99999} has no {field}, set aside for {team}'
  - '{time} {level} {=host} {part}: {1..64} open, {0..12} idle, {0..9} waiting'
remarks:
  - Most of it reads as routine to me.
  - The lines from different workers are interleaved, so the order is a little off.
  - Nobody at the pier noticed a thing at the time.
findings:
  - Most of this is ordinary traffic, with the {=part} handling between {2..90} and {100..400} {things} at a time.
  - The unanswered calls to the {system} system cluster within {5..90} seconds, which suggests one short stall.
  - Leases were renewed on time throughout, so no worker on {=host} was lost.
  - The {things} set aside for a missing {field} are few, about {1..9} in every {200..900}.
  - Across the slice, {measure} {trend}, which is {hedge} just {moment}.
  - Checkpoints grow by about {2..60} kB each time, in line with the number of pending {things}.
  - One {thing} changes state twice within {2..400} ms, and that is the only line that looks unusual.
