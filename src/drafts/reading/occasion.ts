import type { Reading } from '../types.js';

/** Words that narrow a rule to nothing less than an ordinary change of code. */
const GENERAL = new Set(
  `a about absolutely add added adding after agent agents ai all also altogether always an and any anything anywhere api apis are as ask asked asks
  at automatically be been before behavior behavioral behaviour behavioural being bug bugfixes bugs bugfix commiting generating hasn't specifically tells altering presenting final everything claiming that affect affects behaviors behaviours requesting by call calls can case change changed changes changing check checks
  code codebase commit commits committing complete completed completing completion consider considering cost costs create creating
  declaring developing development directly do doing done during each edit edited editing edits either end entirely ever every
  everywhere explicit explicitly feasible feature features file files finalizing finish finished finishing first fix fixes fixing for
  from function functionality functions general generally handing have here if implement implementation implementing
  importantly in instructed is it it's its keyword locally logic made make making marking me merge merging method methods modification modifications
  modified modifying most much necessary need needed new non-trivial not of off on once open opening operator or own permission please possible pr practical
  prior project prompting input prs public pull push pushing ready repo repository request requested requests required root run running send sending session
  should significant so source starting statement statements submission submit submitting such task tasks the them these this time to told type types
  under circumstances unless up update updated updating usage user user-facing user-visible users verify when whenever where wherever while
  with without work working write writing you you're you've your yourself approval approved confirmation review following follow steps guidelines rules remote origin control version git history instructs instruction object shapes definitions validate immediately corresponding justification discussion good strong reason asking as much wherever alongside along accompanying facing visible meaningful ensure sure pass passes passing clean calling declare mark report reporting back over wrapping hand handoff each batch set round series`.split(
    /\s+/,
  ),
);
const CONDITION = /^(?:when(?:ever)?|if|while|for|in|inside|within|after|before|on|to|during|once|only(?! use))\b/i;
const CJK_CONDITION = /場合|とき|[る際]際|際[はに]|時[はに、]|(?<!^)以下[にの]|配下|[时時][，,\p{L}]|如果|若|对于/u;
const EXCEPTION =
  /\b(?:unless|(?<!bare )except|(?<![\w-] )exceptions?(?=:| (?:is|are|for))|(?:an|one|only|the) exception(?= (?:is|of|to))|other than|outside|apart from|(?:allowed|permitted|fine|ok(?:ay)?|acceptable) (?:only )?(?:in|for|when|if))\b(?:(?! [-—] )[^.;])*|例外|除[く外非]|以外/gi;

export function isGeneral(words: string): boolean {
  const plain = words.replace(/\b(?:TypeScript|JavaScript|Python|Rust|Go|Ruby)\b/g, '');
  return (plain.toLowerCase().match(/[\p{L}\d`][\p{L}\d`'-]*/gu) ?? []).every((word) => GENERAL.has(word));
}

/** The words without "in tests" and the like, and which code those meant. */
export function withoutScope(words: string): { rest: string; scope?: 'tests' | 'source' } {
  const source =
    /\b(?:(?:in )?(?:production|non-test|library|application|runtime|committed|shipped)(?: or \w+)?(?: code| paths?)?|(?:outside(?: of)?|except in|(?:is )?(?:allowed|fine|ok) in) (?:the )?test(?:s| code| files))\b/i;
  const tests = /\b(?:(?:in|for|writing|adding) (?:new |unit |the )?test(?:s| code| files))\b/i;
  if (source.test(words)) return { rest: words.replace(source, ''), scope: 'source' };
  return tests.test(words) ? { rest: words.replace(tests, ''), scope: 'tests' } : { rest: words };
}

/**
 * Whether an ordinary change of code is sure to fall under this sentence, going by its opening condition,
 * its lead-ins, its heading and its rule's exceptions. Any word that is not known to be harmless counts against.
 */
export function appliesToAnyChange({ prose, above, rule, sentence }: Reading, counts = { exceptions: true }): boolean {
  // "If the schema changed, update the docs. Run `make docs`." has one condition for both.
  const [first] = rule.sentences;
  const opening = [prose, ...(first && /^(?:if|when)/i.test(first.prose) ? [first.prose] : [])]
    .map(openingOf)
    .join(' ');
  const outer = above.filter(
    (text) =>
      CONDITION.test(text) ||
      /^(?:Adding|Creating|Updating|Changing|Writing|Working|Releasing|Release (?:[Pp]rocess|[Cc]hecklist|[Ss]teps)|Building an?)\b/.test(
        text,
      ),
  );
  const related = rule.sentences.filter(
    (other) =>
      other === sentence ||
      /^\W*(?:except|unless)|\b(?:allowed|permitted|fine|ok|okay|acceptable)\b|例外/i.test(other.prose),
  );
  const exceptions = counts.exceptions ? related.flatMap((other) => other.prose.match(EXCEPTION) ?? []) : [];
  const conditions = [opening, ...outer.map((text) => text.split(/[,:(]/)[0]!), ...exceptions];
  return (
    conditions.every((text) => isGeneral(withoutScope(text).rest)) &&
    ![prose, ...above].some((text) => CJK_CONDITION.test(text))
  );
}

function openingOf(prose: string): string {
  const unlabelled = prose.replace(/^[^,:`]{1,30}: /, '');
  return CONDITION.test(unlabelled) ? unlabelled.split(/[,:]| (?=(?:run|use|never|always|do not|don't) )/i)[0]! : '';
}

export function isAboutTests({ prose, above }: Reading): boolean {
  return (
    withoutScope(prose).scope === 'tests' ||
    above.some((text) => /^(?:\w+ )?test(?:s|ing)?\b(?! (?:&|and) )|^テスト|^测试/i.test(text))
  );
}
