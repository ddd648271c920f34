/** The lowest number comes first among the changes to make. A rate from 0 to 1 may be added to break ties. */
export const URGENCY = {
  /** A build fails, or the command was about this very rule. */
  pressing: 0,
  /** The rule is not followed, and one edit mends the cause. */
  mendable: 2,
  broken: 4,
  /** The rule holds in trials, and not in past work. */
  brokenAtWork: 6,
  /** The repo contradicts a rule that was not seen to be broken. */
  untrue: 8,
  /** Only a quiz went badly, or the check itself is in doubt. */
  doubtful: 10,
  redundant: 12,
};
