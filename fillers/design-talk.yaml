openers:
  - We met on {day} about the future of the {=system} system. These are the minutes.
  - There are two camps on how {=things} ought to reach {=host}, and I wrote down both.
  - I am drafting a proposal for the {=part}, and have collected these points.
  - The talk with {team} about {=things} wandered, but this is the gist.
material:
  - 'For {option}: better {quality}, and {team} already understand it.'
  - 'Against {option}: during {moment} it would have to hold {1000..90000} {things}.'
  - 'Today the {=part} sees about {100..9000} {things} a day, and {2..9} times that during {moment}.'
  - 'It came up that {host} is offline for about {2..90} minutes a month.'
  - 'Open question: whether a {state} {thing} still needs its {field} after {2..36} months.'
  - 'A trial of {option} at {host} ran for {2..12} weeks, in which {measure} {trend}.'
  - 'What {team} care about is {quality}, above all during {moment}.'
  - 'The last redesign stalled over {cause}, which took {2..20} weeks to understand.'
  - 'Rough sizing for {option}: {2..400} GB a year and {1..9} days of upkeep.'
remarks:
  - No decision was reached, and we meet again on {day}.
  - I lean one way in the morning and the other way after lunch.
  - The budget for this is not settled either.
findings:
  - The real trade is between {quality} and effort spent at {host}, and the rest follows from that.
  - At {100..9000} {=things} a day, either design copes; they differ only during {moment}.
  - The case for {option} rests on {host} being offline, which happens rarely but hurts when it does.
  - The trial was short and missed {moment}, so it says little about the worst case.
  - Both camps assume that the {field} never changes, and {team} say that it sometimes does.
  - Moving to {option} later would be possible, while the reverse would be hard.
  - The storage figures are small either way, so upkeep is {hedge} the larger cost.
  - How long a {state} {thing} is kept is a matter for {team} more than a technical one.
