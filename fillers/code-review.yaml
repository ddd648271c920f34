openers:
  - These are the review comments that came in on the {=system} change, the one that reworks the {=part}.
  - The second round of review on the {=system} {=part} is back. It touches how {=things} are handled.
  - I have been reading the thread on change {1000..9999}, about {=things} in the {=system} system.
  - Someone from {team} looked over the {=part} rewrite on {day} and left these.
material:
  - 'Line {10..900}: the {field} is read before the {=part} has finished, so {=things} could {symptom}.'
  - 'Line {10..900}: this branch looks unreachable once a {thing} is {state}.'
  - 'Line {10..900}: the old version allowed {2..60} {things} here and the new one allows {61..500}. Was that meant?'
  - 'Line {10..900}: the move from {state} to {state} now happens in two steps, with a gap between them.'
  - 'Line {10..900}: I traced this with {20..900} {things} from {moment} and the totals agreed.'
  - 'Line {10..900}: the {part} and the {=part} each keep their own idea of the {field}.'
  - 'Reply from the author: that case came up during {moment}, and it turned out to be {cause}.'
  - 'Reply from the author: {team} rely on that, since about {2..40} percent of {things} have no {field}.'
  - 'Resolved in revision {2..14}: the {field} now travels with the {thing} instead of being looked up again.'
  - 'Still open after revision {2..14}: what happens to a {state} {thing} when {host} is offline?'
remarks:
  - I am unsure which of these matter and which are taste.
  - The author thinks that about half of them describe the same thing.
  - My own reading is that the change is close, though the thread has grown long.
findings:
  - The comment near line {10..900} is the weightiest, because it describes a way for {=things} to {symptom}.
  - Several remarks come down to one question, namely who owns the {field} while a {thing} is {state}.
  - The worry about the {part} is {hedge} harmless, since only {2..30} {things} a day take that path.
  - The author's answer about {moment} holds up, and it fits what {team} reported on {day}.
  - Revision {2..14} narrowed the gap but left it open, so {cause} remains possible.
  - Two reviewers disagree about the {=part}, and both seem to be describing different versions of it.
  - The new limit changes what {team} see, as lists of more than {20..300} {things} used to be cut short.
  - Nothing in the thread covers a {thing} that goes from {state} straight to {state}.
