import { forbids } from '../../instructions/wording/languages.js';
import { isDangerous } from '../prompts.js';
import type { Reading } from '../types.js';
import { isGeneral } from './occasion.js';

const LEANS_ON_CONTEXT =
  /\b(?:these|this(?! (?:repo|project))|those|them|it|above|below|instead|also|then|(?<!or )otherwise|same|alternatively|etc|only if|deprecated|obsolete|old way|^broken)\b|^(?:or|and|but|from|with(?:out)?|using|via)\b|, if |^(?:または|或)|オプション|以下|上記|下記|如下/i;
const SAYS_NOTHING =
  /^(?:(?:\w+ )?(?:commands?|usage|examples?|shortcuts?|notes?|scripts?|start|reference|workflow|tips?|steps?)|exceptions?|others?|run|use|default|preferred|recommended|required|important|optional|コマンド|命令)$/i;

const IS_A_STATEMENT =
  /^(?:the|this|we|you)\b.*\b(?:fails|passes|runs|checks|uses|makes|verify|verifies|covers?)\b|^we |时，|^(?!(?:if|when|before|after|check|verif|ensur|make sure|confirm))(?:(?!\b(?:that|which|if|when)\b).)*\b(?:is|are|was|were|should|must|because|requires|does|doesn't|has|have|will|can|cannot|needs)\b/i;
/** "Tool", "Fix" and "After changes" do not say which job. It takes a common job, or words enough to tell another. */
const COMMON_JOB =
  /\b(?:tests?|(?:es)?lint\w*|build|format\w*|type[- ]?check\w*|coverage|dev(?:elopment)?|serve|install\w*|upgrad\w+|analysis|generation|benchmarks?|migrations?)\b|[^\0-~]{2}/i;
/** These tell how a command differs from the one before it, or are no purpose at all. */
const IS_A_VARIANT =
  /^(?:(?:run |execute )?`|for all \w+$|task runner|need to|use an existing|\w+ = |if not |always|resolves|note|includes?|first time|once\b|optional|required|custom|specific(?! test)|parallel|important)|\b(?:at least|alias)\b|[ :]--\w/i;
const GENERAL_TOPIC =
  /commands|scripts|\.md$|repo(?:sitory)? root|guide|convention|style|standards|rules|overview|instructions|agents?\b|practices|notes|tips|^key\b|workflows?$|^(?:\w+ )?(?:setup|development|boundaries|always|do)$|コマンド|命令|規約|规范|约束/i;

export function namesAJob(purpose: string, command: string): boolean {
  const bare = purpose.replace(/ ?\([^()]*\)/g, '');
  const words = bare.split(' ');
  if (IS_A_VARIANT.test(bare)) return false;
  if (/^(?:when|while|if|before|after)/i.test(bare))
    return words.filter((word) => !isGeneral(word)).length >= (/ changes$/.test(bare) ? 1 : 2) || bare.includes('`');
  const lastWord = command.split(' ').findLast((word) => /^\w/.test(word)) ?? '';
  // "Proto check" does tell `make check-proto` from the rest.
  const echoes = words.some((word) => word.length > 3 && lastWord.includes(word.slice(0, 5).toLowerCase()));
  if (/^\w+ only$/i.test(bare)) return echoes;
  return (
    echoes ||
    COMMON_JOB.test(bare) ||
    words.length >= 3 ||
    (words.length === 2 &&
      /^(?:run|start|stop|add|create|(?:re)?generate|rebuild|fetch|audit|fix|update|clean|check|download|sync|remove|uninstall|reset|seed|open|list|show|watch)s? |^full check/i.test(
        bare,
      ))
  );
}

/** Whether these words name a job that can be understood without the text around them. */
export function standsAlone(purpose: string): boolean {
  const unfit = [LEANS_ON_CONTEXT, SAYS_NOTHING, IS_A_STATEMENT].some((pattern) =>
    pattern.test(purpose.replace(/\([^()]*\)/g, '').trim()),
  );
  return purpose.length >= 2 && purpose.length <= 140 && !unfit && !forbids(purpose);
}

/** "Run the tests" is another job under "Backend" than under "Frontend". */
export function withTopic(question: string, { above }: Reading, leadIn = ''): string {
  const topics = [leadIn, ...above.slice(0, 2)]
    .map(tidy)
    .filter(
      (text) => text !== '' && text.length < 50 && !text.includes('`') && standsAlone(text) && !isDangerous(text),
    );
  const telling = topics.filter(
    (topic) => !GENERAL_TOPIC.test(topic) && !question.toLowerCase().includes(topic.toLowerCase()),
  );
  return telling.length > 0 ? `${question} (${telling.reverse().join(', ')})` : question;
}

export function tidy(text: string): string {
  const kept = text
    .replace(/^(?:important|critical|note): | \((?:uses?|using|via) \w+\)$/gi, '')
    .replace(/ ?[(（][^()（）]*`[^()（）]*[)）]/g, '')
    .split(
      /; |\. | — |,? and (?:rerun |run `|`[^`]+` [a-z]+s )|, not `|, `[^`]+` to | (?:with|using|via|by running):?$/,
    )[0]!;
  const balanced = /[(（]/.test(kept) ? kept.replace(/ ?[(（][^)）]*$/, '') : kept.split(/[)）]/)[0]!;
  return balanced
    .replace(/^[^\p{L}`]+|[\s.:：。,]+$/gu, '')
    .replace(/^\p{Ll}(?=\p{Ll}+ )/u, (letter) => letter.toUpperCase());
}
