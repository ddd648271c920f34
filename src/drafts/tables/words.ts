/** These words decide whether a pattern can stand for a rule. When in doubt, a rule goes to the judge. */

/** Returns an expression that matches any of these space-separated words. An underscore stands for a space. */
export function anyWord(words: string): RegExp {
  return new RegExp(`\\b(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})\\b`, 'i');
}

/** These words loosen a rule, wherever in it they stand. */
export const EXCEPTION = anyWord(`
  unless except\\w* exempt\\w* (?<!-)only but however though although otherwise (?<!not_)allow\\w* (?<!not_)permit\\w*
  (?<!not_)acceptable fine ok okay optional\\w* may possible practical feasible necessary unavoidable usually
  generally normally ideally sparingly consider justif\\w+ approv\\w+ ask\\w* (?<!pull_|HTTP_)request\\w* permission last_resort
  if_(?:you_)?(?:must|really|absolutely|truly|need\\w*|required) when_(?:needed|required) as_needed outside
  (?<!never_|not_|n't_)skip\\w*`);

/** These words tie an instruction to an occasion. */
export const CONDITION = anyWord(`
  if when whenever while where during after before once until without(?!_(?:any_)?(?:errors|warnings)) relevant affected applicable appropriate
  corresponding related touched changed modified`);

/** A sentence with one of these lifts a duty or a ban that another rule states. */
export const WAIVER = anyWord(`
  no_need (?:not|n't|never)_(?:need|have_to|bother|required|necessary) don't_(?:need|have_to|bother) needn't
  unnecessary (?<!never_|not_|n't_)skip optional deprecated (?:is|are)_(?:allowed|permitted|acceptable|fine|ok|okay) (?:may|can)_use`);

/** Under a heading or lead-in with one of these, rules hold only for some work or some people. */
export const SPECIAL_OCCASION = anyWord(`
  if when unless while during only except optional deprecated legacy old examples? releas\\w+ publish\\w* deploy\\w*
  troubleshoot\\w* debug\\w* migrat\\w+ adding creating updating upgrading maintainers? humans? windows docker
  review\\w* persona sandbox\\w* cloud (?<!strict_)mode bad wrong`);

/** Rules under a heading or lead-in with one of these may hold for one part of the repo alone. */
export const PART_OF_REPO = anyWord(`
  front-?end back-?end server client docs? documentation website ui api sdk cli packages? apps? e2e integration bindings`);

/** A heading or lead-in made of these alone leaves its rules true of all code. "Reducers" or "Hot path" does not. */
export const GENERAL_WORD = anyWord(`
  an? the and or of for to in on with all any these this following you your we our it is are be what things
  do does don t s ts dos not no never always must should avoid\\w* use using prefer\\w* follow keep write writing
  code coding codebase style\\w* conventions? rules? guide\\w* standards? practices? best quality principles? polic\\w+
  patterns? anti preferences? requirements? constraints? boundaries instructions? notes? tips? reminders? gotchas
  general common core key main basic important critical hard strict\\w* golden mandatory required non negotiables?
  forbidden prohibited banned project repo\\w* development dev contribut\\w+ working workflow agents? ai claude md
  information overview reference quick summary technical implementation engineering clean
  architecture design language specific modern idioms? syntax types? typing safety hints? annotations? imports?
  exports? modules? errors? handling exceptions logging lint\\w* format\\w* naming names? files? functions?
  variables? comments? doc\\w* security control flow async tests? testing organi[sz]ation structure tool\\w*
  pitfalls mistakes obvious additional other misc essential absolute universal global expectations
  guardrails hygiene checklist remember know behaviou?r mode config\\w* stack tech commands? dependencies
  enforced by eslint biome prettier oxlint ruff clippy typescript javascript js python rust go golang ruby java \\d+`);
