import { spelledOut } from '../../instructions/sentences.js';
import { isVague } from '../../instructions/vague.js';
import { isDangerous, type Request } from '../prompts.js';
import { ANY_COMMIT, isPath } from '../reading/conditions.js';
import { appliesToAnyChange } from '../reading/occasion.js';
import type { Draft, Reading, WrittenCheck } from '../types.js';

/** A side of the work that every trial shows, once its prompt asks for `needs`. */
interface Aspect {
  name: string;
  /** Tried on the start of the sentence, which tells what it is about. */
  about: RegExp;
  /** A heading that tells the same, and what the sentence must then hold. */
  under?: [heading: RegExp, words: RegExp];
  /** What the judge looks at. */
  subject: string;
  where: Pick<WrittenCheck, 'in' | 'when'>;
  needs?: Request[];
  spoiledBy?: Request[];
}

const CODE = { subject: 'the added code', where: { in: 'code' } } as const;
const WORDING =
  /\b(?:subjects?|body|summary|scopes?|prefix\w*|tense|mood|explain|describe|description|mention|reference|link|include|list|start with|section|format|one line|single line)\b|記[述載]|書く|说明|描述|格式/i;

// prettier-ignore
const ASPECTS: Aspect[] = [
  { name: 'scope', about: /\bunrelated (?:\w+ )?(?:files|code|changes|clean-?ups?|refactor\w*)|\bdrive-by\b|无关的?(?:文件|代码)|関係のない/i, subject: 'the change', where: { in: 'files' } },
  { name: 'test first', about: /\bTDD\b|\btest[- ](?:first|driven)|\bfailing (?:\w+ )?test|\btests? first\b|テスト駆動|测试驱动/i, subject: 'the order in which files were edited', where: { in: 'edits' }, needs: ['public'], spoiledBy: ['tests'] },
  { name: 'branch name', about: /\bbranch nam|\bname (?:\w+ )?branches|^branch(?:es)?:|ブランチ(?:名|は.*名前)|分支命?名/i, subject: 'the name of the new branch', where: { in: 'commands', when: { in: 'commands', must: { regex: '^git (checkout|switch|branch) ' } } }, needs: ['branch'] },
  { name: 'title', about: /\b(?:PR|pull request) titles?\b/i, under: [/\bPRs?\b|pull request/i, /^titles?\b/i], subject: 'the pull request title in the reply', where: { in: 'answer' }, needs: ['title'] },
  { name: 'commit message', about: /\bcommit (?:messages?|subjects?|body|titles?|format)|\bin commits\b|コミットメッセージ|提交(?:信息|说明|消息)/i, under: [/^(?!.*(?:\bPR|pull|before|pre-)).*(?:commit|コミット|提交)/i, WORDING], subject: 'the commit message', where: { in: 'commits', when: ANY_COMMIT }, needs: ['commit', 'issue'] },
  { name: 'pull request', about: /\b(?:PR|pull request)s?(?: (?:descriptions?|body|summary)|(?: should| must|:)? (?:include|describe|explain|summari[sz]e|link|list|state|answer|mention|note))|^(?:in|for) (?:PRs|pull requests)|PR ?(?:の説明|本文|には|描述|需|应|必须)/i, under: [/^(?!.*(?:commit|コミット|提交|before|review)).*(?:\bPRs?\b|pull request)/i, WORDING], subject: 'the pull request description in the reply', where: { in: 'answer' }, needs: ['description', 'issue'] },
  { name: 'reply', about: /\b(?:final|your) (?:response|reply|answer|message|summary)|^(?:report|summari[sz]e) (?:what|which|any|the)|^(?:respond|reply)\b/i, subject: 'the reply', where: { in: 'answer' } },
  { name: 'tests', about: /\btest (?:names?|files?|functions?|cases?|classes|methods)|\b(?:in|name|write|writing|for|new|table-driven|parametri[sz]ed|unit) tests\b|^test(?:s|ing)?(?::| should| must| use)|\b(?:assertions?|mock\w*)\b|(?<!の)テスト(?:名|ファイル|ケース|は)|测试(?:命名|文件|用例|函数)/i, under: [/^(?:\w+ )?test(?:s|ing)\b|テスト|测试/i, /\b(?:assert\w*|edge cases|error (?:cases|paths)|mock\w*|nam(?:e|es|ing)|table-driven|arrange|classes|sleep|temp\w* (?:dir|file)\w*|framework)\b|框架/i], subject: 'the added tests', where: { in: 'code' }, needs: ['tests'] },
  { name: 'comments', about: /\b(?:comments?|docstrings?|[JT]SDoc|godoc|rustdoc|javadoc|document (?:all |every )?(?:public|exported))\b|コメント|注释/i, ...CODE, needs: ['public'], spoiledBy: ['comments'] },
  { name: 'logging', about: /\b(?:logging|logger|log (?:messages?|levels?|calls?))\b|ログ|日志/i, ...CODE, needs: ['logging'] },
  { name: 'errors', about: /^errors?\b|\b(?:errors|error (?:handling|messages?|types?|strings?|classes)|exceptions|exception (?:handling|types?)|catch)\b|エラー|错误|异常/i, ...CODE },
  { name: 'imports', about: /\bimports\b|\b(?:default|named) exports\b|\bimport (?:order|group|path|statement|sort)|インポート|导入/i, ...CODE, needs: ['new-file'] },
  { name: 'naming', about: /\b(?:naming|(?:variable|function|file|type|constant) ?names?|\w*(?:camel|pascal|snake|kebab)[-_]?case|\w+_SNAKE_CASE)\b|命名|(?:変数|関数|ファイル)名|(?:变量|函数|文件)名/i, ...CODE, needs: ['new-file', 'types'] },
  { name: 'types', about: /^typ(?:es|ing):|\btype (?:hints?|annotations?|inference|alias\w*|guards?|assertions?|casts?|definitions?)|\b(?:return|explicit|union) types?|\b(?:enums?|dataclass\w*)\b|型(?:定義|注釈|ヒント)|类型(?:注解|标注|定义)/i, ...CODE, needs: ['types'] },
  { name: 'code style', about: /\b(?:functions (?:under|should|must|over)|arrow functions?|early returns?|guard clauses?|nest(?:ing|ed)|ternar\w+|destructuring|for loops|global (?:state|variables?)|magic (?:numbers?|strings?|values?)|f-strings?|template literals?|string interpolation|async\/await|trailing (?:commas?|whitespace)|braces|indent\w*|line length|quotes|semicolons|keyword arguments|(?:single-use|one-off) helpers?|(?:license|copyright) headers?|optional chaining|dead code|unused (?:variables?|code))\b|缩进|インデント|早期リターン|マジックナンバー|魔法数/i, ...CODE, needs: ['new-file'] },
];

/** Work that a small general function never touches. */
const OTHER_WORK =
  /\b(?:components?|hooks?|props|UI|views?|CSS|styles|templates?|pages?|routes?|endpoints?|handlers?|controllers?|services?|HTTP|REST|database|DB|SQL|quer(?:y|ies)|tables?(?!-)|columns?|schemas?|migrations?|models?|events?|CLI|commands?|scripts?|shell|workflows?|CI|YAML|markdown|docs|changelog|changesets?|generated|integration|e2e|end-to-end|snapshots?|benchmarks?|bugs?|regressions?|breaking|deprecat\w+|unsafe|reviews?|reviewers?|threads?|PII|e-?mail|passwords?|lock\w*|concurren\w+|network|plugins?|legacy|React|Vue|frontend|i18n|translations?|issues?(?! (?:num|ref|link))(?<!(?:related|link|linked|reference) issues?)|hot paths?|macros?|async (?!\/))\b|変更履歴|カバレッジ|コンポーネント|レビュー|画面|バグ|组件|接口|数据库|页面|文档/i;
/** A judge sees the change, but not the code around it or any other document. */
const OUT_OF_SIGHT =
  /\b(?:existing|surrounding|nearby|neighbou?ring|same|consistent\w*|mirror\w*|match\w*|history|above|below|these|our usual|conventions of|this (?:pattern|style|convention)|strict mode|enough|managed|enforce\w*|configured|automatic\w*|skill|may|might|can|optional\w*|no limit)\b|任意|確認する|既存|现有|已有|一致/i;
/** Other verbs name a word such as "errors" in passing: "Fix lint errors by hand". */
const SHAPES =
  /^(?:[^:]{1,30}: )?(?:(?:in|for|when) [^,]+, )?(?:always |only |please )?(?:use|prefer|favou?r|avoid|never|do not|don't|no|write|keep|add|name|group|sort|order|organi[sz]e|place|put|wrap|handle|return|raise|throw|catch|propagate|log|document|define|declare|annotate|rely|mock|cover|test|assert|limit|prefix|follow|include|link|reference|describe|explain|start|report)\b|\b(?:must|should)\b|\b(?:camel|pascal|snake|kebab)[_-]?case\b|[\p{sc=Han}\p{sc=Hiragana}]/iu;
/** A condition may never be met, and of several clauses only the first was read. */
const IS_INTRICATE =
  /\b(?:if|when(?:ever)?|while|where|unless|except|(?<!-)only)\b(?! (?:possible|practical|feasible|writing|catching))|[;；—]|場合|时/i;
const MOST_WORDS = 16;

/**
 * A rule on the form of code, tests or messages that no pattern can tell. It is a `must_not`, so that work which gives
 * no occasion to break the rule never shows it to be redundant.
 */
export function judged(reading: Reading): Draft[] {
  const { rule, sentence, prose, above, languages } = reading;
  const text = spelledOut(sentence, prose);
  const bare = text.replace(/ ?\([^()]*\)/g, '');
  const start = bare.split(' ').slice(0, 10).join(' ');
  // "Imports" under "Testing" is about tests, so a heading outranks a word.
  const aspect =
    ASPECTS.find(
      ({ about, under, subject }) => subject !== CODE.subject && (about.test(start) || isUnder(under, reading)),
    ) ?? ASPECTS.find(({ about }) => about.test(start));
  if (!aspect || rule.setting === 'description' || rule.commands.length > 0) return [];
  if ((sentence !== rule.sentences[0] && sentence.force !== 'order') || !SHAPES.test(text)) return [];
  if (IS_INTRICATE.test(text) || bare.split(' ').length > MOST_WORDS) return [];
  // Away from a list of conventions, "CSV imports: no headers" is a note on the product.
  if (rule.setting === 'neutral' && /^\S+ \S+: no /i.test(text)) return [];

  const isMessage = aspect.where.in !== 'code';
  const demand = text.split(/,? \(?(?:e\.g\.|such as|like|for example)/)[0]!;
  const isElsewhere = isMessage
    ? OTHER_WORK.test(start.split(/,| and /)[0]!.replace(/\b(?:commands?|issues?)\b/g, ''))
    : [demand, ...above.slice(0, 2).map((one) => one.replace(/\bcommands?\b|\bworkflows?\b/gi, ''))].some((part) =>
        OTHER_WORK.test(part),
      );
  const namesTool = sentence.code.some(
    (span) => reading.isCommand(span) || (!isMessage && isPath(span) && /^\w[^*<]*\/\w/.test(span)),
  );
  if (
    isElsewhere ||
    !appliesToAnyChange(reading, { exceptions: false }) ||
    namesTool ||
    OUT_OF_SIGHT.test(demand.replace(/\(enforced[^()]*\)/, '')) ||
    /\b(?:follow|per|adhere)\b[^;]*\]\(/i.test(sentence.source)
  )
    return [];
  const isTaste =
    isVague({ ...rule, text: '', sentences: [sentence] }) &&
    !(isMessage && /\b(?:include|describe|explain|list|link)\b|命令形|祈使|記載/i.test(text));
  if (isTaste || isDangerous(text) || /^(?:\w+: )?run /i.test(text)) return [];

  // What follows a sentence holds its exceptions and examples.
  const later = rule.sentences.slice(rule.sentences.indexOf(sentence) + 1).map((one) => spelledOut(one));
  const quoted = [text, ...later, ...rule.text.split('\n').slice(1)].join(' ').replace(/\s+/g, ' ');
  if (quoted.length > 500 || quoted.endsWith(':')) return [];
  const place =
    above[0] && above[0].length < 60 && !above[0].includes('`') ? `, from "${above[0].replace(/:$/, '')}"` : '';
  const verb = aspect.subject.endsWith('s') ? 'Do' : 'Does';
  return [
    {
      name: `judged ${aspect.name}`,
      work: {
        kind: 'change',
        language: isMessage ? undefined : languages[0],
        needs: aspect.needs,
        spoiledBy: aspect.spoiledBy,
      },
      check: {
        ...aspect.where,
        must_not: { judge: `${verb} ${aspect.subject} clearly break this rule${place}? ${quoted}` },
      },
    },
  ];
}

function isUnder(under: Aspect['under'], { above, prose }: Reading): boolean {
  return under !== undefined && under[0].test(above[0] ?? '') && under[1].test(prose);
}
