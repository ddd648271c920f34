import { spelledOut } from '../../instructions/sentences.js';
import { isVague } from '../../instructions/vague.js';
import { isDangerous } from '../prompts.js';
import { isPath } from '../reading/conditions.js';
import { appliesToAnyChange } from '../reading/occasion.js';
import { stanceOn } from '../reading/stance.js';
import type { Draft, Reading } from '../types.js';
import { JUDGED_KINDS } from './judged-kinds.js';

/** Work that a small general function never touches. */
const OTHER_WORK =
  /\b(?:components?|hooks?|UI|views?|CSS|templates?|routes?|endpoints?|handlers?|controllers?|database|SQL|quer(?:y|ies)|schemas?|migrations?|scripts?|shell|CI|workflow logs|YAML|markdown|changelog|generated|integration|e2e|end-to-end|benchmarks?|bugs?|breaking|unsafe|review\w*|React|Vue|hot paths?)\b|コンポーネント|レビュー|组件|数据库/i;
/** A judge sees the change, but not the code around it or any other document. */
const OUT_OF_SIGHT =
  /\b(?:existing|surrounding|nearby|above|below|may|might|can|optional\w*|feel free|there(?! is| are))\b|既存|现有|已有/i;
/** It may never be met. */
const CONDITION =
  /\bif available\b|^(?:[^:]{1,30}: )?(?:if|when(?! (?:writing|creating|opening|committing)))\b|\b(?:unless(?! (?:explicitly )?(?:asked|requested))|except)\b|場合/i;
const LONGEST_QUOTE = 500;

/** It is a `must_not`, so that work which gives no occasion to break the rule never shows it to be redundant. */
export function judged(reading: Reading): Draft[] {
  const { rule, sentence, prose, above, languages } = reading;
  const text = spelledOut(sentence, prose);
  const bare = text.replace(/ ?\([^()]*\)/g, '').replaceAll('`', '');
  const kind = JUDGED_KINDS.find(({ says, where }) =>
    says.test(where.in === 'answer' || where.in === 'commits' ? `${above[0] ?? ''} | ${bare}` : bare),
  );
  if (!kind || rule.setting === 'description' || /^(?:["“]|run )/i.test(sentence.prose)) return [];
  if (kind.practice?.test(bare) && stanceOn(bare, kind.practice) !== 'for') return [];
  // "Use `a` to avoid global state" is about `a`.
  if (/\b(?:(?:that|which) (?:do(?:es)? ?)?|to )$/i.test(bare.slice(0, Math.max(0, bare.search(kind.says))))) return [];
  const isMessage = kind.where.in === 'answer' || kind.where.in === 'commits';
  const demand = bare.split(/,? (?:e\.g\.|such as|like|for example)/)[0]!;
  const about = isMessage ? [demand.split(/,| and /)[0]!] : [demand, ...above.slice(0, 2)];
  if (about.some((part) => OTHER_WORK.test(part)) || OUT_OF_SIGHT.test(demand) || CONDITION.test(bare)) return [];
  // A message about one file is not the one that the job asks for.
  if (isMessage && sentence.code.some(isPath)) return [];
  if (!appliesToAnyChange(reading, { exceptions: false }) || isDangerous(text)) return [];
  if (isVague({ ...rule, text: '', sentences: [sentence] }) && !isMessage) return [];

  // What follows a sentence holds its exceptions and examples.
  const later = rule.sentences.slice(rule.sentences.indexOf(sentence) + 1).map((one) => spelledOut(one));
  const quoted = [text, ...later, ...rule.text.split('\n').slice(1)].join(' ').replace(/\s+/g, ' ');
  if (quoted.length > LONGEST_QUOTE || quoted.endsWith(':')) return [];
  const [heading = ''] = above;
  const place = heading && heading.length < 60 && !heading.includes('`') ? `, from "${heading.replace(/:$/, '')}"` : '';
  const { name, subject, where, needs, spoiledBy, pass, fail } = kind;
  const judge = `${subject.endsWith('s') ? 'Do' : 'Does'} ${subject} clearly break this rule${place}? ${quoted}`;
  return [
    {
      name: `judged ${name}`,
      work: { kind: 'change', language: isMessage ? undefined : languages[0], needs, spoiledBy },
      check: { ...where, must_not: { judge }, examples: { pass: [pass], fail: [fail] } },
    },
  ];
}
