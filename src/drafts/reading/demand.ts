import { codeIn, spelledOut, type Sentence } from '../../instructions/sentences.js';
import { isProgram } from '../../instructions/shell-lines.js';
import { forbids } from '../../instructions/wording/languages.js';
import type { Reading } from '../types.js';
import { isPath } from './conditions.js';
import { DEMAND_SHAPES } from './demand-shapes.js';
import { isGeneral } from './occasion.js';
import { occasionalDuties } from './occasional-duty.js';
import { withTopic } from './purpose.js';
import { replacementsIn } from './replacement.js';

/** The commands, paths, symbols or tools that a clause asks for, and a question that leaves them out. */
export interface Demand {
  /** Any one of them will do, unless `needsAll`. */
  names: string[];
  needsAll?: boolean;
  question: string;
  /** Other rules may have other answers to the same question. */
  isList?: boolean;
}

const BARE_NAME =
  /(?<![\w/`.:@-])(?:[\w.-]+\/[\w./*-]*(?:\/|\.[a-z]{1,4})(?![\w/])|[\w-]+\.(?:md|json|ya?ml|toml)\b|[A-Za-z][\w-]*(?![\w/`-]|\.\w))/g;
const ALSO_A_WORD = /^(?:go|make|just|task|git|black|node|bundle|mix|stack|python3?|ruby|swift|php|dart|zig|bash)$/i;
const SCRIPT = /^(?:\.\/)?(?:bin|scripts)\/[\w-]+(?: [a-z]+)?$/;
const ASIDE = / ?\([^()]*\)|（[^（）]*）/g;
const EXPLANATION =
  /,? (?:e\.g\.|i\.e\.|such as|like|for (?:example|instance)|including|because|since|so|which|unless|otherwise|see)[ ,:].*|[.。:：]$/i;
const REJECTED =
  /,? (?:instead of|rather than|(?<=\bprefer .*)over) (?:(?! (?:for|to|when) ).)*|, (?:not|never) .*|，(?:而?不|禁止|避免).*/i;

const FILLER =
  /\b(?:use|uses|prefer|run|follow|instead|only|appropriate|available|everything|consisten\w+|clarity|readability|details|exclusively|commands?|tool|note|important|examples?|default|debug|validation|read)\b|使用|必须|统一|优先|を?使(?:う|用)|する|こと|必ず/gi;
const HEDGE =
  /\b(?:may|can|could|consider|optional\w*|no|nothing|nobody|without|only (?:when|if)|though|usually|suggest|appropriate|hesitate|free to|sparingly|rarely|not|needed)\b|___(?: [\w-]+){0,2},? or\b|\bor (?:\w+ ){0,2}___|[，、] ?(?:可|或|または)|[てで]も(?:よ|良|構)/i;
const LEANS_ON_CONTEXT =
  /\b(?:these|this(?! (?:repo|project))|those|above|below|same|such|that one|etc)\b|^\W*(?:it|they|them|or|then|otherwise)\b|以下の|上記|下記|如下/i;

export function demandsIn(reading: Reading): Demand[] {
  const sentence = withBareNames(reading);
  const spell = (text: string): string => spelledOut(sentence, text).trim();
  if (/\(or |\betc\b|^(?:examples?|most\b|note: [^`]* is |e\.g|bad|wrong|old|humans?\b|例|示例)/i.test(sentence.prose))
    return [];
  const duties = occasionalDuties(sentence, reading);
  if (duties.length > 0) return duties;
  // The list that follows is what it is for.
  if (/[\w`] to \w+:$/.test(sentence.prose) && reading.rule.commands.length === 0) return [];
  const clauses = sentence.prose
    .replace(ASIDE, '')
    .replace(/^(`\d+`) [-—] (?=use )/, '$1: ')
    .split(
      /; | ?— ?| [-–] |；|,? and (?=use )|(?<=` (?:for|in) [^`,]*|in `\d+`)(?:,? and|,) (?=`\d+` for |[\w ]{1,30} in `)/,
    );

  const demands = clauses.slice(0, 2).flatMap((whole, at): Demand[] => {
    // A later clause leans on the first, unless it is an order of its own.
    if (at > 0 && !/^(?:use|read) .* (?:for|to|when|before|after) /i.test(whole)) return [];
    const clause = whole.replace(EXPLANATION, '').replace(REJECTED, '');
    const match = DEMAND_SHAPES.map((shape) => shape.exec(clause)).find(Boolean);
    if (!match) return [];
    const { names: any, both, paths, scripts, occasion } = match.groups!;
    const list = (any ?? both ?? paths ?? scripts)!;
    const names = codeIn(sentence, list);
    const gapped = clause.replace(list, both ? '___ and ___' : '___');
    // A product's name without backticks, before more words, only tells whose they are: "RSpec tags".
    const isBare = !names.every((name) => reading.sentence.code.includes(name) || isPath(name));
    if (isBare && /___ (?!for|to|only|when|as|and|with|in|over|[を管])[A-Za-z-]/.test(gapped)) return [];
    if (forbids(gapped) || HEDGE.test(gapped) || LEANS_ON_CONTEXT.test(gapped)) return [];
    if ((paths && !names.every(isPath)) || (scripts && !names.every((name) => SCRIPT.test(name)))) return [];

    // A later sentence has its purpose from the one before, unless it tells its own.
    if (
      reading.sentence !== reading.rule.sentences[0] &&
      !/\b(?:for|to|when|before|after|in|under|as|with|via)\b|[^\0-~]/i.test(gapped)
    )
      return [];
    // That something must be done is part of such a rule, so the question tells only the occasion.
    const asked = occasion ?? gapped;
    if (/\b(?:it|them|they|one)\b|, and .* before /.test(asked) || isGeneral(asked.replace(FILLER, ''))) return [];
    const question = occasion ? `Everything to do ${lowerFirst(occasion)}` : `What fills the gap: ${spell(gapped)}`;
    return [
      { names, question: withTopic(question, reading), isList: occasion !== undefined, needsAll: both !== undefined },
    ];
  });
  return demands.length > 0 ? demands : replacementsIn(sentence, reading);
}

/** Paths and tools that stand without backticks become code spans too. */
function withBareNames({ sentence, prose: written, above }: Reading): Sentence {
  const prose = /test/i.test(above[0] ?? '') ? written.replace(/^framework: /i, 'Test framework: ') : written;
  const code = [...sentence.code];
  const mark = (name: string): string => `\`${code.push(name) - 1}\``;
  const unquoted = prose.replace(/(?<=\brun )(['"])([a-z.][^'"`]+)\1/gi, (...match: string[]) => mark(match[2]!));
  const marked = unquoted.replace(BARE_NAME, (word: string, index: number) => {
    const isProduct =
      /^[A-Z](?:[a-z]\w+|[A-Z]+[a-z]\w+)$/.test(word) &&
      /(?:\b(?:uses?|prefer) |使用 ?)$/i.test(unquoted.slice(0, index)) &&
      /^(?: (?:for|to|instead of|over) |, not |\.?$| ?\p{sc=Han})/u.test(unquoted.slice(index + word.length));
    const isFramework =
      /\btest(?:s use| assertions use|(?:ing)? framework:) $/i.test(unquoted.slice(0, index)) && /^[A-Z]/.test(word);
    const isChosen = /(?:\b(?:use|using|prefer|with|via|or) |[:：] ?|使用 ?|^)$/i.test(unquoted.slice(0, index));
    const isTool = (isChosen && isProgram(word.toLowerCase())) || isProduct || isFramework;
    return /[/.]/.test(word) || (isTool && !ALSO_A_WORD.test(word)) ? mark(word) : word;
  });
  return { ...sentence, prose: marked, code };
}

function lowerFirst(text: string): string {
  return text.replace(/^\w+/, (word) => word.toLowerCase());
}
