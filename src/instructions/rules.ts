import { passagesOf, type Passage } from './passages.js';
import { isCommand } from './shell-lines.js';
import type { InstructionFile, Rule } from './types.js';
import { forbids, namesTheRightWay } from './wording/languages.js';

/** A rule gets the first topic that matches. */
const TOPICS: [string, RegExp][] = [
  [
    'commit',
    /\bcommit (?:messages?|subjects?|titles?|body)|conventional commit|\b(?:PR|pull request) (?:titles?|descriptions?)|co-authored|signed-off|コミットメッセージ|提交(?:信息|消息|说明)/i,
  ],
  [
    'workflow',
    /\b(?:before|after) (?:\w+ ){0,3}?(?:commit|push|finish|submit|chang|edit|mak|open|consider)|\b(?:branch|pull requests?|PRs?|issues?|ask)\b|ブランチ|コミット|分支|提交前/i,
  ],
  ['testing', /\b(?:tests?|testing|specs?|mocks?|fixtures?|coverage|snapshots?)\b|テスト|测试|測試/i],
  ['docs', /\b(?:docs?|document\w*|changelog|changesets?|readme|docstrings?|jsdoc)\b|ドキュメント|変更履歴|文档/i],
  ['communication', /\b(?:respond|reply|replies|responses?|answer|tell the user|summar\w+)\b|回答|応答|返答|回复/i],
  [
    'architecture',
    /\b(?:architecture|layers?|(?<!ES )modules?|dependenc\w+|packages?|director(?:y|ies)|folders?|services?|APIs?)\b|依存|設計|モジュール|依赖|架构|目录|模块/i,
  ],
];

export function splitRules(files: readonly InstructionFile[]): Rule[] {
  return files
    .flatMap(passagesOf)
    .filter(({ role }) => role === 'rule')
    .map(ruleOf);
}

export function ruleOf(passage: Passage): Rule {
  const { file, line, endLine, text } = passage;
  const negative = isNegative(passage);
  return { file, line, endLine, text, type: typeOf(passage, negative), negative };
}

function isNegative({ sentences, commands, setting }: Passage): boolean {
  const order = sentences.find(({ force }) => force === 'order') ?? sentences[0];
  if (order === undefined) return setting === 'forbidden' || commands.every(({ discouraged }) => discouraged);
  if (forbids(order.prose)) return true;
  return (setting === 'forbidden' || setting === 'ask-first') && !namesTheRightWay(order.prose);
}

function typeOf({ sentences, commands, block }: Passage, negative: boolean): string {
  const topicOf = (text: string): string | undefined => TOPICS.find(([, pattern]) => pattern.test(text))?.[0];
  const topic = topicOf(sentences.map(({ prose }) => prose).join(' '));
  if (topic === 'commit') return topic;
  if (negative) return 'prohibition';
  const hasCommand = commands.length > 0 || sentences.some(({ code }) => code.some(isCommand));
  if (hasCommand) return topic === 'workflow' ? topic : 'command';
  const heading = block.headings.at(-1)?.source.slice(0, 200) ?? '';
  return topic ?? (/commit|コミット|提交/i.test(heading) ? 'commit' : topicOf(heading)) ?? 'style';
}
