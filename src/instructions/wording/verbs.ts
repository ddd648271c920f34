const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** At the start of a clause, these are nearly always imperatives. */
export const VERBS =
  words(`accept acknowledge adapt add adhere adjust adopt aim align allow analyze annotate append apply ask
  assert assign assume attach avoid await be begin bind break bring bump capitalize capture catch centralize choose cite
  clarify classify clean co-locate collect colocate combine communicate compare complete compose configure confirm conform
  consider consolidate consult continue convert coordinate create declare decide decouple deduplicate defer define delegate
  delete demonstrate deprecate derive describe detect determine disable disclose discuss distinguish do double-check drop edit
  eliminate embrace emit enable encapsulate enforce ensure escalate escape establish evaluate examine exclude execute exercise
  explain explore expose express extend extract fail favor favour fetch fill find finish focus follow gather generate get give go
  guard handle hardcode honor honour identify ignore implement improve include indent inform inherit initialize inject inline
  insert inspect install integrate introduce investigate invoke isolate iterate justify keep lean learn leave let leverage look
  maintain make manage mark match maximize measure mention migrate mimic minimise minimize mirror modify move narrow normalize
  notify obey omit optimize organise organize pair pass pause pay perform pick pin place preserve prevent prefer prefix prepare prepend
  prioritise prioritize proceed propagate propose protect prove provide put raise reach read rebase rebuild recommend reduce
  refactor refer refrain refuse regenerate register reject rely remember remove rename repeat replace reply reproduce require rerun
  resolve respect respond restart restore restrict retain retry reuse revert rewrite run sanitize save say seek select send separate
  set simplify skip solve sort specify spell split squash start stay stick stop strive submit suggest summarize suppress surface take talk tell
  think throw treat trust try turn understand update upgrade use utilize validate verify wait warn widen wire wrap write`);

/** These words start a noun phrase as often as an imperative: "Test files", "Build system". */
export const NOUN_VERBS =
  words(`access address answer audit base batch benchmark branch build bundle cache call cap change check clear clone
  close comment commit compile copy cover credit debug default deploy design document end export file filter fix flag force fork
  format gate grep group hand help import label launch limit link lint list load lock log map merge mock model monitor name note open order
  output parse plan point post present print profile publish pull push query quote record reference release render report request
  return review scan scope search share ship show sign stage state store structure stub style suffix support switch sync tag
  target test touch track translate trigger type watch work`);
