import { codeIn, spelledOut, type Sentence } from '../../instructions/sentences.js';
import type { Reading } from '../types.js';
import type { Demand } from './demand.js';
import { withTopic } from './purpose.js';

const WANTED = '(?:the |an? )?(?<wanted>`\\d+`(?:(?:,? or | ?/ ?)`\\d+`)*)(?: \\w+)?(?: from `\\d+`)?';
const REJECTED = '(?<rejected>[^,;:—–]{2,70}?)';
const USE = '(?:always |please )?(?:use|prefer|call|run)';
const SHAPES = [
  `${USE} ${WANTED},? (?:instead of|rather than|over|not)(?: using)? ${REJECTED}`,
  `(?:never|do not|don't|avoid|no) (?:us(?:e|ing) |call(?:ing)? |run(?:ning)? )?${REJECTED}(?:[;,:] | ?[—–] ?| - )${USE} ${WANTED}(?: instead)?`,
  `(?:instead of|rather than)(?: using)? ${REJECTED}, ${USE} ${WANTED}`,
  `${REJECTED} ?(?:ではなく|の代わりに)、? ?${WANTED} ?を(?:使う|使用|利用)\\p{L}{0,8}`,
  `(?:必须|统一|优先)?(?:使用|用) ?${WANTED} ?，?(?:而不是|而非|代替|替代) ?${REJECTED}`,
  `(?:禁止|不要|避免)(?:直接)?使用 ?${REJECTED}，(?:请|应|统一)?(?:使用|改用) ?${WANTED}`,
].map((shape) => new RegExp(`^(?:[^\`:]{1,30}: )?${shape}[.。]?$`, 'iu'));
const EXPLANATION = /,? (?:e\.g\.|because|since|which|as it|so that|to (?:avoid|keep|prevent|ensure))[ ,].*/i;
const UNCLEAR = /\b(?:it|them|these|those|this|that|others?|both|unless|except|only|but)\b/i;

/** "Use `Clock.now` instead of `Date.now`": the question names only what is not to be used. */
export function replacementsIn(sentence: Sentence, reading: Reading): Demand[] {
  const prose = sentence.prose
    .replace(/ \(not ([^()]*)\)(?=\.?$)/, ', not $1')
    .replace(/ ?\([^()]*\)|（[^（）]*）/g, '')
    .replace(EXPLANATION, '');
  const { wanted, rejected } = SHAPES.map((shape) => shape.exec(prose)).find(Boolean)?.groups ?? {};
  if (!wanted || !rejected || UNCLEAR.test(rejected) || !/`| |[^\0-~]/.test(rejected)) return [];
  const question = `What to use in place of ${spelledOut(sentence, rejected).trim()}`;
  return [{ names: codeIn(sentence, wanted), question: withTopic(question, reading) }];
}
