/** A rule that reaches an agent's model is still missing at this time. */
export interface Loss {
  /** Only `audit` reports `start`: the conversation never had the rule's file. */
  when: 'start' | 'subagent' | 'compaction' | 'new-file';
  /** One sentence that says where the rule is lost. */
  reason: string;
  /** It gives an edit, in whole sentences. */
  fix: string;
}

export type Trigger = 'edit' | 'read';

/** A loss that a probe saw, with what it takes to tell whether an action fell into it. */
export interface ProbedLoss extends Loss {
  /** These kinds of subagent start without the rule. */
  subagents?: string[];
  /** These kinds of subagent start with the rule, although the main agent does not. */
  keptBy?: string[];
  /** The rule may be loaded once an action of one of these kinds has touched one of these paths. */
  loadedBy?: { paths: string[]; actions: Trigger[] };
}

/** This many failures came from an actor that lacked the rule. The loss is the commonest one among them. */
export interface Lacked extends Loss {
  failures: number;
}
