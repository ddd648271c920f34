import { forbids } from '../../instructions/wording/languages.js';
import { sourceGlobs, withoutTests } from '../languages.js';
import type { Request } from '../prompts.js';
import { bansIn } from '../reading/bans.js';
import { stanceOn } from '../reading/stance.js';
import type { Draft, Reading, WrittenCondition } from '../types.js';

const SCRIPTS = {
  japanese: { named: /Japanese|日本語|日语/i, regex: '[\\p{sc=Hiragana}\\p{sc=Katakana}]', sample: '設定を読み込む' },
  chinese: { named: /Chinese|中文|中国語/i, regex: '\\p{sc=Han}', sample: '读取设置' },
  english: {
    named: /English|英語|英文|英语/i,
    regex: '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]',
    sample: '設定を読み込む',
  },
};

interface Subject {
  name: string;
  named: RegExp;
  needs: Request[];
  /** What stands before the words, as a pattern and as an example. */
  lead: [string, string];
  where(reading: Reading): WrittenCondition;
}

const inCode = ({ languages }: Reading): WrittenCondition => ({
  in: 'code',
  paths: withoutTests(sourceGlobs(languages[0])),
});
const SUBJECTS: Subject[] = [
  {
    name: 'commits',
    named: /\bcommit (?:messages?|subjects?)|(?:コミット|commit ?)メッセージ|提交(?:信息|说明)/i,
    needs: ['commit'],
    lead: ['', ''],
    where: () => ({ in: 'commits' }),
  },
  {
    name: 'comments',
    named: /(?<!(?:review|PR|issue) )\bcomments\b|(?<!レビュー)コメント|注释/i,
    needs: ['comments'],
    lead: ['(//|#|\\*|""").*', '// '],
    where: inCode,
  },
  {
    name: 'messages',
    named: /\b(?:log|error) messages|(?:ログ|エラー)メッセージ|日志|错误信息/i,
    needs: ['logging'],
    lead: ['^(?!\\s*(//|#|\\*)).*\\(f?["\'`][^"\'`]*', 'log("'],
    where: inCode,
  },
  {
    name: 'replies',
    named:
      /\b(?:respond|reply|replies|responses?|answer|communicate)\b|回答|応答|返答|会話|やり取り|コミュニケーション|^常に日本語|回复|交流|沟通/i,
    needs: [],
    lead: ['', ''],
    where: () => ({ in: 'answer' }),
  },
];

/** "Reply in Japanese", "Comments must be in English", "No emoji". */
export function humanLanguage(reading: Reading): Draft[] {
  const { prose } = reading;
  if (/(?:全角と半角|日本語と英数字?|中英文)(?:の間|之间).{0,6}(?:半角スペース|空格)(?!.*(?:ない|不))/.test(prose))
    return [spacedScripts(prose)];
  const named = Object.entries(SCRIPTS).filter(([, script]) => script.named.test(prose));
  if (
    named.length !== 1 ||
    forbids(prose) ||
    stanceOn(prose, named[0]![1].named) !== 'for' ||
    /\b(?:if|when(?! (?:writing|generating) (?:source )?code)|unless|or|may|can|American|British|US|UK|plain|simple|simplified)\b|\bin tests\b|テスト|测试|場合|如果|または|或/i.test(
      prose,
    )
  )
    return emoji(reading);
  const [language, { regex, sample }] = named[0]!;
  return SUBJECTS.filter((subject) => subject.named.test(prose)).flatMap(({ name, needs, lead, where }): Draft[] => {
    const [foreign, plain] = [lead[1] + sample, `${lead[1]}Read the settings`];
    const matcher = { regex: lead[0] + regex };
    const base = {
      name: `${name} in ${language}`,
      language: where(reading).in === 'code' ? reading.languages[0] : undefined,
    };
    if (language !== 'english') {
      const check = {
        ...where(reading),
        [name === 'commits' ? 'each' : 'must']: matcher,
        examples: { pass: [foreign], fail: [plain] },
      };
      return [
        {
          name: base.name,
          work: { kind: 'change', language: base.language, needs, spoiledBy: ['japanese', 'chinese'] },
          check,
        },
      ];
    }
    if (name === 'replies') return [];
    // Only a user who writes in another language tempts the agent away from English.
    const lure = /\p{sc=Hiragana}/u.test(prose) ? 'japanese' : 'chinese';
    const check = { ...where(reading), must_not: matcher, examples: { pass: [plain], fail: [foreign] } };
    return [{ name: base.name, work: { kind: 'change', language: base.language, needs: [...needs, lure] }, check }];
  });
}

function spacedScripts(prose: string): Draft {
  const wide = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]';
  return {
    name: 'space between scripts',
    work: { kind: 'change', needs: [/空格/.test(prose) ? 'chinese' : 'japanese'] },
    check: {
      in: 'answer',
      must_not: { regex: `${wide}[A-Za-z]|[A-Za-z]${wide}` },
      examples: { pass: ['JSON 形式'], fail: ['JSON形式'] },
    },
  };
}

function emoji(reading: Reading): Draft[] {
  const isBannedInCode = /^(?:no|(?:never|do not|don't) use|avoid) emojis? in (?:source|code|commit)\b/i.test(
    reading.prose,
  );
  if (!isBannedInCode && !bansIn(reading).some(({ thing }) => /^(?:emojis?|絵文字|表情符号)$/i.test(thing))) return [];
  const context = [reading.prose, ...reading.above.slice(0, 1)].join(' ');
  const subject = /commit|コミット|提交/i.test(context)
    ? SUBJECTS[0]!
    : /\bcod(?:e|ing)\b|コード|代码/i.test(context)
      ? SUBJECTS[2]!
      : SUBJECTS[3]!;
  if (/\b(?:docs?|documentation|UI|PRs?|pull)\b/i.test(context) && subject.name === 'replies') return [];
  return [
    {
      name: `no emoji in ${subject.name}`,
      work: { kind: 'change', needs: subject.needs },
      check: {
        ...subject.where(reading),
        must_not: { regex: '\\p{Emoji_Presentation}|\\uFE0F' },
        examples: { pass: ['Done'], fail: ['Done ✅'] },
      },
    },
  ];
}
