openers:
  - Since {day}, some {=things} in the {=system} system {symptom}. These are my notes so far.
  - The fault in the {=system} {=part} came back during {moment}. Here is what I tried.
  - We had a report from {team} that {=things} {symptom} at {=host}, roughly once in {20..900}.
  - I spent the afternoon on the {=part} problem and have a timeline, but no cause yet.
material:
  - 'Attempt {1..60}: replayed {50..5000} {=things} from {moment}; {0..19} of them went wrong.'
  - 'Attempt {1..60}: with the {part} switched off, {measure} {trend} and the fault stayed.'
  - 'Attempt {1..60}: on {host} it took {3..400} tries to reproduce, on {=host} only {1..9}.'
  - 'At {time} {thing} {10000..99999} was {state}; {2..900} ms later the {=part} saw it as {state}.'
  - 'Ruled out: {cause}, because the {field} was the same in all {5..80} samples.'
  - 'Not ruled out: {cause}. It would explain {2..9} of the {10..30} reports.'
  - 'Between {time} and {time}, {measure} on {host} {trend}.'
  - 'The affected {things} share a {field}, except for number {10000..99999}.'
  - 'A copy of the data from {day} behaves well until it holds about {1000..90000} {things}.'
remarks:
  - I keep going in circles on this one.
  - It has never happened on my own machine, which is the annoying part.
  - The timing makes me suspect the {=part}, but that is only a hunch.
findings:
  - The pattern points {hedge} to {cause}, since it needs both load and bad luck.
  - That the fault survives without the {part} clears it, and leaves the {=part} as the common factor.
  - The difference between {=host} and {host} is telling, as only one of them sees {moment}.
  - A gap of {2..900} ms is long enough for a second reader to pick up the older {field}.
  - The odd one out among the samples may be a separate fault, {hedge} {cause}.
  - With {0..19} failures in {200..5000} replays, a quiet hour proves little either way.
  - The way {measure} {trend} looks like an effect rather than the cause, because it starts {2..50} seconds later.
  - If it were {cause}, the {=things} would {symptom} as well, and nobody has reported that.
