import { endingOf } from '../../instructions/wording/japanese.js';

/** `open` leaves the choice to the reader. */
export type Stance = 'for' | 'against' | 'open';

const NEGATION = /\b(?:not|never|no|nothing|avoid|refrain|stop(?:ped)?)\b|n't\b/i;
/** Alone it rules a thing out, and after a negation it asks for the thing: "never commit without a sign-off". */
const LACK =
  /\b(?:without|omit|skip|leave (?:out|off)|drop(?:ped)?|remove|strip|delete|forget|ignore|replace|convert|translate|(?:any|no)\w+ but|other than|out of|outside)\b/i;
const NEW_CLAUSE =
  /; |(?<!\b(?:e\.g|i\.e|etc\.*))\. |(?:[,:]| ?[—–]| -| and| but) ?(?=(?:and |but )?(?:always|instead|just)\b|(?:use|follow|prefer) (?![^;.]* n?or ))|(?<=\bnot [^,]*) but /gi;
const PASSED_OVER = /\b(?:instead of|rather than|over|prefer .* to) [^,:]*$/i;
const PUT_IN_ITS_PLACE = /\b(?:replace|convert|translate)\b.* (?:with|to|into) /i;
const SAID_OF_IT = /^[^.;,()]{0,40}? (?:is|are)(?<negated>n't| not| no longer| never)? (?:strictly )?(?<what>\w+)/i;
const UNWANTED = /^(?:forbidden|prohibited|banned|discouraged|deprecated|disallowed|rejected|unwanted|wrong|overkill)/i;
const FREE = /^(?:optional|unnecessary|fine|ok|okay|allowed|acceptable)$/i;
const OF_OTHERS = /\b(?:unlike|upstream|older|legacy|previously|formerly|the (?:bot|hook) \w+s)\b/i;
const DEMANDED = /^(?:required|needed|necessary|enforced|mandatory)$/i;

/** Whether a sentence asks for the thing that it mentions at `mention`, or rules it out. */
export function stanceOn(text: string, mention: RegExp | string): Stance {
  const found = typeof mention === 'string' ? mention : (mention.exec(text)?.[0] ?? '');
  const start = typeof mention === 'string' ? text.indexOf(mention) : text.search(mention);
  const after = text.slice(start + found.length);
  if (/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text)) return japaneseStance(after);
  if (/\p{sc=Han}/u.test(text)) return chineseStance(text.slice(0, start), after);
  const { negated, what = '' } = SAID_OF_IT.exec(after)?.groups ?? {};
  if (negated)
    return /^optional$/i.test(what) ? 'for' : UNWANTED.test(what) || DEMANDED.test(what) ? 'open' : 'against';
  if (UNWANTED.test(what)) return 'against';
  const before = clauseUpTo(text, start);
  const isWaived = DEMANDED.test(what) && /\bno $/i.test(before);
  return FREE.test(what) || isWaived || OF_OTHERS.test(before) ? 'open' : stanceBefore(before);
}

function clauseUpTo(text: string, end: number): string {
  const boundary = [...text.matchAll(NEW_CLAUSE)].findLast((match) => match.index + match[0].length <= end);
  // What a closed aside rules out stays inside it.
  return text.slice(boundary ? boundary.index + boundary[0].length : 0, end).replace(/\([^()]*\)/g, '');
}

function stanceBefore(words: string): Stance {
  if (PASSED_OVER.test(words)) return NEGATION.test(words) ? 'open' : 'against';
  const [negation, lack] = [words.search(NEGATION), words.search(LACK)];
  if (negation < 0) return lack < 0 || PUT_IN_ITS_PLACE.test(words) ? 'for' : 'against';
  if (lack < 0) return 'against';
  // "No emoji, without a period" is two bans, and "do not remove it" does not say to add it.
  const isOtherwise = /,| n?or (?:add|use|include)|\b(?:remove|strip|delete|replace|convert|translate)\b/i;
  return negation <= lack && !isOtherwise.test(words.slice(negation)) ? 'for' : 'open';
}

/** The verb of its clause follows it. */
function japaneseStance(after: string): Stance {
  const clause = endingOf(after).split(/(?<=[いしてでりきずけ])、|。/)[0]!;
  if (/^[^、を]{0,6}(?:では?なく|の代わりに)/.test(clause)) return 'against';
  if (/不要|任意|なくても|削除しな/.test(clause)) return 'open';
  const isNegated = /ない|ません|[せわけ]ず$|なし$|禁止|厳禁|不可|NG|非推奨|避け/.test(clause);
  return isNegated === /以外|削除|省略|忘れ|なしで/.test(clause) ? 'for' : 'against';
}

function chineseStance(before: string, after: string): Stance {
  const [head, tail] = [before.split(/[，；。]/).at(-1)!, after.split(/[，；。]/)[0]!];
  const isNegated = /不(?!同|超)|禁止|严禁|避免|勿|而非/.test(head) || /禁止|不允许|不要/.test(tail);
  return isNegated === (/忘|省略|删除|去掉|遗漏|缺少/.test(head) || /^ ?[以之]外/.test(tail)) ? 'for' : 'against';
}
