import { spelledOut } from '../../instructions/sentences.js';
import { endingOf } from '../../instructions/wording/japanese.js';
import type { Reading } from '../types.js';
import { appliesToAnyChange, isAboutTests, isGeneral, withoutScope } from './occasion.js';

/** One thing that a sentence forbids outright. */
export interface Ban {
  /** Empty in "no `var`" and "`a` instead of `b`". */
  verb: string;
  /** With code spans in backticks. Empty in "never commit". */
  thing: string;
  /** Set where the thing is one code span. */
  code?: string;
  scope?: 'tests' | 'source';
  /** Only doing it by hand is forbidden. */
  byHand: boolean;
}

const NEGATION =
  /(?:\b(?:never|do not|don't|avoid|must not|should not|shouldn't|must never|should never|refrain from|are not allowed to)|(?:^|[:;,(—-] ?|\band )no(?! need| longer))(?: ever| attempt to| try to)? /gi;
const REJECTED =
  /\b(?:instead of|rather than)(?: using)? |(?<=\b(?:prefer|use|favou?r)\b[^;]{1,100} |^types |^interfaces )over |(?<=[,(—] ?|` )not /gi;
const VERB =
  /^(?:manually |directly )?(us(?:e|ing)|run(?:ning)?|call(?:ing)?|import(?:ing)?(?: from)?|add(?:ing)?|introduc(?:e|ing)|install(?:ing)?|includ(?:e|ing)|leav(?:e|ing)|writ(?:e|ing)|creat(?:e|ing)|(?:hand-)?edit(?:ing)?|modify(?:ing)?|chang(?:e|ing)|touch(?:ing)?|updat(?:e|ing))(?: or (?:\w+))?(?: |$)/i;
const CLAUSE_END =
  /[;:—–()]| - |\.(?: |$)|,? (?:instead|because|since|as (?:it|they|this)|so |but |and (?:always|use|never|prefer))|, (?:use|prefer|always|never|it|they|you|we|this|which|even|regenerate|run|only|do not|don't)\b/i;
const QUALIFIER =
  / (?=(?:assuming|in|for|on|to|when|whenever|where|wherever|unless|without|at|as|if|with|that|from|inside|during|after|before|once|until|while|outside|except|under|anywhere|directly|yourself|automatically)\b)/i;
/** Choices that leave only one thing to rule out. */
const IMPLIED: [RegExp, string][] = [
  [/(?:^|: )(?:(?:always )?(?:use|prefer) (?:only )?named exports|named exports only)(?:[.;,]|$)/i, 'default exports'],
  [
    /(?:^|[:,] )(?:(?:always )?(?:use )(?:ES modules|ESM)(?: \([^()]*\))?(?: syntax)?|(?:ES modules|ESM) only|always ES modules|^ES modules(?: \([^()]*\))?$)(?:[.;,]|$)/i,
    'CommonJS',
  ],
  [/(?:^|: )(?:always )?(?:use|prefer) absolute imports(?: only)?(?:[.;,]|$)/i, 'relative imports'],
  [/(?:^|: )(?:always )?(?:use|prefer) (?:async\/await)(?:[.;,]|$)/i, 'promise chains'],
  [
    /\bimports (?:should |must )?(?:always )?(?:go |be (?:added |placed )?)?at the top of (?:the |a )?file/i,
    'local imports',
  ],
];
/** "Never commit, print or embed keys" is about keys, but "never commit or push" is a ban on each. */
const SHARES_AN_OBJECT =
  /^ ?(?:commit|push)(?:, |,? (?:or|and) )(?!(?:or |and )?(?:git |`|commit|push|pull|force|stag|amend|merg|rebas|reset|tag|open|creat|publish|deploy|PRs?\b))/i;
const BY_HAND = /\b(?:by hand|manually|hand-edit\w*)\b|手動|手动|直接/i;

/** A ban is left out where words that we do not know narrow it: "no `sleep` in request handlers". */
export function bansIn(reading: Reading): Ban[] {
  if (!appliesToAnyChange(reading) || /\bif (?:used|you must|unavoidable)\b/i.test(reading.prose)) return [];
  const scopeOfAll = withoutScope(reading.rule.sentences.map(({ prose }) => prose).join(' ')).scope;
  return [...englishPhrases(reading.prose), ...cjkPhrases(reading.prose)].flatMap(({ verb, phrase }) => {
    const { rest, scope = scopeOfAll ?? (isAboutTests(reading) ? 'tests' : undefined) } = withoutScope(
      phrase
        .replace(BY_HAND, '')
        .replace(/^[\w -]+ (?:like|such as|that (?:require|use|call)s?) (?=`)/, '')
        .replace(/^(?:any |the )?(?:generated )?(?:files?|code|anything) (?:in|under|inside) (?:the )?(?=`)/i, '')
        .replace(/(?<=test classes) to .*|(?<=^`\d+`), [^`,]* (?:from|by) [^`,]*$| ["“]$/, '')
        .replace(/\bbare except\b/, 'bare-except')
        .replace(/\bimports (?:inside|within|in) functions/, 'local imports')
        .replace(/(?<=force[- ]push) to (?:main|master)\b/i, ''),
    );
    const [list = '', ...qualifiers] = ` ${rest}`.split(QUALIFIER);
    if (!isGeneral(qualifiers.join(' ')) || SHARES_AN_OBJECT.test(list) || / (?:after|once) the /.test(rest)) return [];
    const things = list.trim().split(/,? (?:or|and|nor) |, | ?[、，] ?|(?<=`) ?[/や或和] ?(?=`)/);
    return things.map((written): Ban => {
      const thing = spelledOut(
        reading.sentence,
        written
          .trim()
          .replace(/^(?:(?:the|an?|any(?= (?!types?\b))|raw|bare|plain|explicit|direct|new|stray|debug) )+/i, ''),
      );
      const code =
        /^[a-z]{2,}\.[a-z_]{4,}$/.exec(thing)?.[0] ??
        /^`([^`]+)`(?: (?:type cast|type|call|statement|keyword|macro|function|method|flag|command|comment|director|folder|file|module|package|import)\w*)?$/.exec(
          thing,
        )?.[1];
      return { verb, thing, code, scope, byHand: BY_HAND.test(reading.prose) || /\bdirectly\b/.test(phrase) };
    });
  });
}

interface Phrase {
  verb: string;
  phrase: string;
}

function englishPhrases(prose: string): Phrase[] {
  const after = (match: RegExpExecArray): string =>
    prose
      .slice(match.index + match[0].length)
      .split(CLAUSE_END)[0]!
      .replace(/[.!]$/, '');
  // "`parse` should never throw" is about `parse`, and "if you don't use x" forbids nothing.
  const isAddressed = ({ index }: RegExpExecArray): boolean =>
    /(?:^|[:;,.(—–-]|\b(?:and|but|so|please|to)|(?<!\b(?:if|when) )\b(?:you|agents?|we))[^\p{L}`]*$/iu.test(
      prose.slice(0, index),
    ) || /^[:;,(—-]/.test(prose.slice(index));
  // "Never in anything but English" asks for what follows.
  const isOutright = ({ index }: RegExpExecArray): boolean =>
    !/^[^;.]*\bany(?:thing|where) but\b/i.test(prose.slice(index));
  const negated = [...prose.matchAll(NEGATION)]
    .filter(isAddressed)
    .filter(isOutright)
    .map((match) => {
      const verb = VERB.exec(after(match));
      return { verb: verb?.[1]!.toLowerCase() ?? '', phrase: after(match).slice(verb?.[0].length ?? 0) };
    });
  const isPlainChoice = ({ index }: RegExpExecArray): boolean => {
    const before = prose
      .slice(0, index)
      .replace(/\([^()]*\)/g, '')
      .split(/[;:] /)
      .at(-1)!;
    const qualifiers = before.split(QUALIFIER).slice(1).join(' ');
    return (
      /^\W*(?:always |please )?(?:use|prefer|favou?r|run|types $|interfaces $|`(?!\d+` [a-z]+s ))/i.test(before) &&
      isGeneral(withoutScope(qualifiers).rest)
    );
  };
  const rejected = [...prose.matchAll(REJECTED)]
    .filter(isPlainChoice)
    .map((match) => ({ verb: '', phrase: after(match) }))
    // "Prefer clear names over comments" bans no comment.
    .filter(({ phrase }) => !/\bcomments\b/.test(phrase));
  const implied = IMPLIED.flatMap(([pattern, phrase]) => (pattern.test(prose) ? [{ verb: '', phrase }] : []));
  const passive = /^([^,;:]{1,60}?) (?:is|are) (?:strictly )?(?:forbidden|prohibited|banned|not allowed)(.*)/i.exec(
    prose,
  );
  return [
    ...negated,
    ...rejected,
    ...implied,
    ...(passive ? [{ verb: '', phrase: passive[1]! + passive[2]!.split(CLAUSE_END)[0]! }] : []),
  ];
}

const CJK_BANS: [verb: string, pattern: RegExp][] = [
  ['commit', /^(.{1,60}?) ?[をは](?:絶対に)?(?:コミット|ハードコード)(?:しない|禁止)/],
  ['commit', /(?:禁止|严禁|不要|不得|勿|避免)(?:提交|硬编码) ?([^，。；]{1,60})/],
  [
    'use',
    /^(?:何があっても|絶対に|原則)?、?(.{1,60}?) ?[をはの]?(?:使用|利用)?(?:は|を)?(?:使わない|使いません|しない|禁止|避ける)(?:こと|でください|です)?$/,
  ],
  ['edit', /^(.{1,60}?) ?[をは](?:直接|手動で)?(?:編集|変更)(?:しない|禁止)/],
  ['', /^(`\d+`) ?ではなく/],
  ['use', /(?:^|[，；：])(?:禁止|严禁|不要|不得|避免|不)(?:使用|用) ?([^，。；]{1,60})/],
  ['edit', /(?:^|[，；：])(?:禁止|严禁|不要|不得|请勿|不)(?:直接|手动)?(?:修改|编辑) ?([^，。；]{1,60})/],
  ['', /(?:而不是|而非) ?(`\d+`)/],
];

function cjkPhrases(prose: string): Phrase[] {
  if (!/[\p{sc=Han}\p{sc=Hiragana}]/u.test(prose) || /でき(?:る|ます)。?$/.test(prose)) return [];
  const clause = endingOf(prose).replace(/^[^:：`]{1,20}[:：] ?/, '');
  return CJK_BANS.flatMap(([verb, pattern]) => {
    const phrase = pattern
      .exec(clause)?.[1]
      ?.replace(/ ?(?:型|类型|文件|ファイル|目录)$/, '')
      .replace(/(?<=[^`\s])や(?=\S)/, '、');
    return phrase ? [{ verb, phrase }] : [];
  });
}
