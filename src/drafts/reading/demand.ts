import { codeIn, spelledOut, type Sentence } from '../../instructions/sentences.js';
import { isProgram } from '../../instructions/shell-lines.js';
import { forbids, forceOf } from '../../instructions/wording/languages.js';
import type { Reading } from '../types.js';
import { isPath } from './conditions.js';
import { isGeneral } from './occasion.js';
import { withTopic } from './purpose.js';

/** The commands, paths, symbols or tools that a clause asks for, and a question that leaves them out. */
export interface Demand {
  names: string[];
  /** Any one of the names will do. */
  isChoice: boolean;
  question: string;
  /** Other rules may have other answers to the same question. */
  isList?: boolean;
}

const NAMES = /`\d+`(?:(?:,? (?:or|and) |, | ?[/、や或和] ?| または )`\d+`)*/g;
const BARE_NAME =
  /(?<![\w/`.:@-])(?:[\w.-]+\/[\w./*-]*(?:\/|\.[a-z]{1,4})(?![\w/])|[\w-]+\.(?:md|json|ya?ml|toml)\b|[A-Za-z][\w-]*(?![\w/`-]|\.\w))/g;
const ALSO_A_WORD = /^(?:go|make|just|task|git|black|node|bundle|mix|stack|python3?|ruby|swift|php|dart|zig|bash)$/i;
const ASIDE = / ?\([^()]*\)|（[^（）]*）/g;
const EXPLANATION =
  /,? (?:e\.g\.|i\.e\.|such as|like|for (?:example|instance)|including|because|since|so|which|unless|otherwise|see)[ ,:].*|[.。:：]$/i;
const REJECTED =
  /,? (?:(?:but |and )?(?:(?<=[,`] |but |and )not|never|(?<!to )avoid|do not|don't)(?: use)?|instead of|rather than|over) (.*)|，(?:而?不|禁止|避免).*|而非.*/i;
const OCCASION =
  /^((?:when(?:ever)?|if|before|after) (?:.+(?=, (?:first )?(?:read|run|use) )|[^,]+)), (.+)|^(.+?),? ((?:when(?:ever)?|if|before|after) .+)/i;
const DETERMINER =
  "(?: (?:only|the|an?|our|its|their|project's|shared|existing|explicit|standard|built-in|custom|local))* ?$";
/** After these words, which thing it is makes up the whole rule. */
const CHOOSES = new RegExp(
  `(?:\\b(?:uses?|using|prefer|favou?r|rel(?:y|ies) on|via|through|with|follows?|run|call|extend|implement|inherit from|named|format|pattern|prefix|suffix|import .* from)|使用|采用|通过|遵循|运行|执行|用)${DETERMINER}`,
  'i',
);
const PLACES = new RegExp(
  `(?:\\b(?:in|under|into|inside|(?<!next )to|at|read|consult)|放[在到入]|写[在入到]|位于|存放于)${DETERMINER}`,
  'i',
);
const CHOSEN_IN_JAPANESE =
  /^ ?(?:\p{sc=Katakana}|ー|形式|の値|関数|以下|配下|という\p{sc=Han}+)*(?:を(?:使(?!う[のと])|利用|用い|実行|守)|に(?:[^、`]{1,40}を)?(?:置|配置|記[載述]|追[加記]|従|統一|定義|作成)|で(?:管理|統一|行|実行|定義)|と(?:し|する))/u;
const FILLER =
  /\b(?:use|uses|prefer|run|follow|instead|only|appropriate|available|everything|consisten\w+|clarity|readability|details|exclusively|commands?|tool|note|important|examples?|default)\b|使用|必须|统一|优先|を?使(?:う|用)|する|こと|必ず/gi;
const HEDGE =
  /\b(?:may|can|could|consider|optional\w*|no|without|only (?:when|if)|though|usually|suggest|appropriate|hesitate|free to|sparingly|rarely)\b|[，、] ?(?:可|或|または)|[てで]も(?:よ|良|構)/i;
const LEANS_ON_CONTEXT =
  /\b(?:these|this(?! (?:repo|project))|those|above|below|same|such|that one|etc)\b|^\W*(?:it|they|them|or|then|otherwise)\b|以下の|上記|下記|如下/i;

export function demandsIn(reading: Reading): Demand[] {
  const sentence = withBareNames(reading);
  const spell = (text: string): string => spelledOut(sentence, text).trim();
  const text = sentence.prose.replace(ASIDE, '');
  const [, label = '', body = text] = /^([^:：`,]{1,30}|`\d+`(?= . use ))(?:[:：] ?| [-—] )(.+)/.exec(text) ?? [];
  if (forbids(label) || /^(?:examples?|e\.g|bad|wrong|old|例|示例)/i.test(label)) return [];
  const clauses = body.split(/; | ?— ?| [-–] |；|,? and (?=always )/i).slice(0, 3);

  return clauses.flatMap((whole, at): Demand[] => {
    const clause = whole.replace(EXPLANATION, '');
    const chosen = clause.replace(REJECTED, '').replace(/`\d+` ?ではなく/, '');
    const isLabelled = label !== '' && at === 0 && /^`\d+`(?: (?:or|and) `\d+`)?(?: for .*)?$/.test(chosen);
    const isTerse =
      reading.sentence === reading.rule.sentences[0] && /^`\d+` for |^(?:\S+ ){1,4}(?:lives?|uses?) /.test(clause);
    const isAsked =
      isLabelled ||
      isTerse ||
      forceOf(clause) === 'order' ||
      (forceOf(clause) === 'hint' && /\P{ASCII}{2}/u.test(clause));
    if (!isAsked || forbids(clause) || HEDGE.test(chosen)) return [];
    if (LEANS_ON_CONTEXT.test(chosen) || /\betc\b/.test(whole) || /\(or /.test(sentence.prose)) return [];

    const [, opening, afterIt, beforeIt, closing] = OCCASION.exec(chosen) ?? [];
    const occasion = opening ?? closing;
    const action = afterIt ?? beforeIt ?? chosen;
    const start = chosen.lastIndexOf(action);
    const lists = [...action.matchAll(NAMES)];
    const choice = lists.find(({ 0: list, index }) => {
      const [before, after] = [action.slice(0, index), action.slice(index + list.length)];
      const isPlace = PLACES.test(before) && !/` \w+ $/.test(before) && codeIn(sentence, list).every(isPath);
      return (
        isPlace ||
        CHOOSES.test(before) ||
        CHOSEN_IN_JAPANESE.test(after) ||
        (before === '' && (isLabelled || after.startsWith(' for ')))
      );
    });
    const list = choice ?? lists[0];
    // "`a` or a script of your own" leaves a choice that we cannot list.
    if (!list || (!choice && list.index === 0) || /and .*\/|\/.* and/.test(list[0])) return [];
    if (
      /^(?: \w+)?,? or |^ ?(?:或|または)/.test(action.slice(list.index + list[0].length)) ||
      / or (?:\w+ ){0,2}$/.test(action.slice(0, list.index))
    )
      return [];
    const names = codeIn(sentence, list[0]);
    const isChoice = / or |\/|或|または|や/.test(list[0]);
    const demand = (question: string, isList?: boolean): Demand[] => [
      { names, isChoice, isList, question: withTopic(question, reading, spell(label)) },
    ];

    // That something must be done is part of such a rule, so the question tells only the occasion.
    const heading = reading.above
      .slice(0, 2)
      .find((one) => /^(?:when|before|after|adding|creating) [^`]{6,80}$/i.test(one));
    const isDuty =
      !choice || /^(?:always |first |also )?(?:run|read|consult|update|add|document|record)\b/i.test(action);
    if (
      isDuty &&
      occasion &&
      /ing\b|\b(?:you|user)\b/.test(occasion) &&
      !isGeneral(occasion.replace(FILLER, '')) &&
      !/\b(?:it|them|they)\b/.test(occasion)
    )
      return demand(`Everything to do ${lowerFirst(spell(occasion))}`, true);
    if (isDuty && heading && at === 0 && reading.sentence === reading.rule.sentences[0])
      return demand(`Everything to do: ${heading.replace(/:$/, '')}`, true);
    if (!choice) return [];

    const rest = chosen.slice(start + list.index + list[0].length).split(/[:,] (?=\w+ \w+ )|\.\[/)[0]!;
    const gapped = `${chosen.slice(0, start + list.index)}___${rest}`;
    const leans = /\binstead$/.test(gapped) || (/\b(?:it|them|one)\b/.test(gapped) && !opening);
    if (!leans && gapped.length <= 200 && !isGeneral(`${label} ${gapped}`.replace(FILLER, '')))
      return demand(`What fills the gap: ${spell(label && `${label}: `)} ${spell(gapped)}`.replace('  ', ' '));
    const rival = REJECTED.exec(clause)?.[1] ?? /(`\d+`) ?ではなく/.exec(clause)?.[1] ?? bannedIn(clauses[at - 1]);
    return rival ? demand(`The usual choice here, where other projects may have ${spell(rival)}`) : [];
  });
}

function bannedIn(clause = ''): string | undefined {
  return /^(?:(?:never|do not|don't) (?:use|call|run)|avoid(?: using)?|no) (.+)/i.exec(clause)?.[1];
}

/** Paths and tools that stand without backticks become code spans too. */
function withBareNames({ sentence, prose }: Reading): Sentence {
  const code = [...sentence.code];
  const mark = (name: string): string => `\`${code.push(name) - 1}\``;
  const unquoted = prose.replace(/(?<=\brun )(['"])([a-z.][^'"`]+)\1/gi, (...match: string[]) => mark(match[2]!));
  const marked = unquoted.replace(BARE_NAME, (word: string, index: number) => {
    const isProduct =
      /^[A-Z][a-z]\w+$/.test(word) &&
      /(?:\b(?:uses?|prefer) |使用 ?)$/i.test(unquoted.slice(0, index)) &&
      /^(?: (?:for|to|instead of|over) |, not |\.?$| ?\p{sc=Han})/u.test(unquoted.slice(index + word.length));
    const isChosen = /(?:\b(?:use|using|prefer|with|via|or) |[:：] ?|使用 ?|^)$/i.test(unquoted.slice(0, index));
    const isTool = (isChosen && isProgram(word.toLowerCase())) || isProduct;
    return /[/.]/.test(word) || (isTool && !ALSO_A_WORD.test(word)) ? mark(word) : word;
  });
  return { ...sentence, prose: marked, code };
}

function lowerFirst(text: string): string {
  return text.replace(/^\w+/, (word) => word.toLowerCase());
}
