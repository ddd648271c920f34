import { spelledOut, type Sentence } from '../../instructions/sentences.js';
import { forceOf } from '../../instructions/wording/languages.js';
import type { Context } from '../context.js';
import { PACKAGE_MANAGERS } from '../tables/tools.js';
import { CONDITION, EXCEPTION, SPECIAL_OCCASION, WAIVER } from '../tables/words.js';
import type { Draft } from '../types.js';
import { all, bansIn, isRemedy } from './bans.js';
import { clausesOf, plainText, type Clause } from './clauses.js';
import { demandedCode } from './code.js';
import { commandChecks } from './commands.js';
import { demandIn } from './demands.js';

const REASON = /^(?:because|since|as|so|which|it|it's|this|that|they|these|enforced|running|using|doing|see|e\.g)\b/i;
const WIDENS = /\b(?:must|should|also|too|same|appl(?:y|ies)|covers|includ\w+)\b/i;
const EXPLAINS = /^\W*(?:this|that|it|they|these|CI|the|our|otherwise|doing|running)\b/i;
const EXPLAINING_ASIDE = / \((?:(?:it|this|which) \w+s|runs|enforced|see) [^()]*\)/gi;

/** Patterns that cover the whole of a rule. Undefined if any part of it would be left out or overstated. */
export function patternsFor(context: Context): Draft[] | undefined {
  const { rule, scope, exceptions } = context;
  const details = rule.block.children.filter(({ kind }) => kind !== 'fence').map(({ source }) => source);
  const isLoosened = exceptions.length > 0 || details.some((text) => EXCEPTION.test(text));
  if (isLoosened || scope.isOptional || rule.setting === 'ask-first') return undefined;
  const sentences = rule.sentences
    .filter((sentence, index) => index === 0 || !onlyExplains(sentence))
    .map((one) => ({ ...one, prose: one.prose.replace(EXPLAINING_ASIDE, (aside) => (limits(aside) ? aside : '')) }));
  const only = (part: Sentence[]): Context => ({ ...context, rule: { ...rule, sentences: part } });
  const dutyAndBans = (): Draft[] | undefined =>
    all([commandChecks(only(sentences.slice(0, 1))), coverClauses(only(sentences.slice(1)))])?.flat();
  const drafts = coverClauses(only(sentences)) ?? commandChecks(only(sentences)) ?? dutyAndBans();
  return drafts && [...new Map(drafts.map((draft) => [JSON.stringify(draft.check), draft])).values()];
}

function onlyExplains({ prose, force }: Sentence): boolean {
  return force !== 'order' && EXPLAINS.test(prose) && !limits(prose) && !WIDENS.test(prose);
}

/** In an explanation, "otherwise" and "may" tell what would happen, and loosen nothing. */
function limits(prose: string): boolean {
  return WAIVER.test(prose) || EXCEPTION.test(prose.replace(/\b(?:otherwise|may(?! be))\b/gi, ''));
}

/** Each clause must have a pattern, give the remedy for a ban beside it, or ask for nothing. */
function coverClauses(context: Context): Draft[] | undefined {
  if (context.frames.some((frame) => SPECIAL_OCCASION.test(frame) || EXCEPTION.test(frame))) return undefined;
  // Where the first half of "A, not B" is a demand in itself, each half needs a pattern.
  const clauses = clausesOf(context.rule).flatMap((clause) => {
    const [, wanted, other] = /^(.+?),? (?:not|instead of|rather than) (.+)/i.exec(clause.prose) ?? [];
    const isTwofold = wanted && context.rule.setting !== 'forbidden' && demandIn(plainText(clause, wanted), context);
    return isTwofold ? [wanted, `never ${other}`].map((prose) => ({ ...clause, prose })) : clause;
  });
  const frames = [...context.frames];
  const drafts: Draft[] = [];
  const bans: Clause[] = [];
  const unmatched: Clause[] = [];
  for (const clause of clauses) {
    const here = { ...context, frames };
    const banned = bansIn(clause, here);
    const found = banned ?? demandIn(plainText(clause), here) ?? demandedCode(plainText(clause), here);
    if (banned) bans.push(clause);
    if (found) drafts.push(...[found].flat());
    else unmatched.push(clause);
    // A label or a description that comes first may limit what follows, as a heading does.
    if (drafts.length === 0 && !isRemedy(clause, true)) frames.push(spelledOut(clause.sentence, clause.prose));
  }
  const isHarmless = (clause: Clause): boolean => {
    const { prose, sentence } = clause;
    const ban = bans.find((one) => one.sentence === sentence) ?? bans[0];
    const comesFirst = !ban || clauses.indexOf(clause) < clauses.indexOf(ban);
    if (EXCEPTION.test(prose)) return false;
    // One word in brackets only spells out the word before it.
    if (sentence.prose.includes(`(${prose})`) && !prose.includes(' ')) return true;
    const isOwnSentence = ban?.sentence !== sentence && drafts.every(({ check }) => check.in === 'commands');
    if (ban && isRemedy(clause, comesFirst && (!isOwnSentence || CONDITION.test(prose))))
      return ban.sentence === sentence || /`|instead|logger|branch|PR|pull request/.test(prose);
    if (REASON.test(prose) && !CONDITION.test(prose.split(' ')[0]!)) return !WIDENS.test(prose);
    // In a sentence of its own, a word such as "after" tells a story. Beside a ban, it limits the ban.
    const isLimit = CONDITION.test(ban && ban.sentence !== sentence ? prose.split(' ')[0]! : prose);
    return forceOf(prose) === 'none' && !isLimit && !/^(?:in|for|on|no|not)\b|\b(?:also|too|same)\b/i.test(prose);
  };
  if (drafts.length === 0 || !unmatched.every(isHarmless)) return undefined;
  // "Use uv, never pip" says one thing twice.
  const choosesManager = drafts.some(({ name }) => name.startsWith('use '));
  return drafts.filter(({ name }) => !choosesManager || !Object.hasOwn(PACKAGE_MANAGERS, name.replace(/^no /, '')));
}
