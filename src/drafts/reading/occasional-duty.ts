import { codeIn, sentencesOf, spelledOut, type Sentence } from '../../instructions/sentences.js';
import type { Reading } from '../types.js';
import { isPath } from './conditions.js';
import type { Demand } from './demand.js';
import { isGeneral } from './occasion.js';
import { withTopic } from './purpose.js';

interface Duty {
  occasion: string;
  names: string[];
}

const OCCASION = '(?<occasion>(?:if|when(?:ever)?|after|before) [^:;]{6,110}?|for [^:;,]{3,60} changes)';
const ORDER =
  '(?:(?:you )?(?:must|should|need to|always|also|first|please|make sure to|be sure to|remember to) )*(?:(?:re-?)?run|update|read|consult|follow|(?:verify|regenerate|rebuild|validate)(?: [\\w-]+){0,3} (?:with|using|via|by running))(?: both| the)?';
const NAMES = '(?<names>`\\d+`(?:(?:,? and |, )`\\d+`)*)';
const SHAPES = [
  `${OCCASION}, ${ORDER} ${NAMES}(?: (?:first|exactly|to|for|from|in|so|as well|too|accordingly)\\b[^\`]*)?`,
  `${ORDER} ${NAMES}(?: first| to [^\`,]{3,40}?)? ${OCCASION}`,
].map((shape) => new RegExp(`^(?:[^\`:]{1,30}: )?${shape}[.:]?$`, 'i'));
const LEAD_IN = new RegExp(`^${OCCASION}(?:, ${ORDER}(?: the following)?(?: commands?)?)?:$`, 'i');
/** Of these, a question would not say what they stand for, or whether the duty holds. */
const UNCLEAR =
  /\b(?:it|its|them|they|this|these|those|that one|so|needed|necessary|possible|unsure|available|want|fails?|not|validation|installing)\b|n't\b/i;

/** "After changing the schema, run `make gen`": what is to be done is the rule, so the question tells only when. */
export function occasionalDuties(sentence: Sentence, reading: Reading): Demand[] {
  const { occasion, names } = inSentence(sentence) ?? underLeadIn(sentence, reading) ?? {};
  if (!occasion || !names || UNCLEAR.test(occasion) || (isGeneral(occasion) && !/^if /i.test(occasion))) return [];
  if (!names.every(reading.isCommand) && !names.every(isPath)) return [];
  const when = occasion.replace(/^\w+/, (word) => word.toLowerCase());
  return [{ names, needsAll: true, isList: true, question: withTopic(`Everything to do ${when}`, reading) }];
}

function inSentence(sentence: Sentence): Duty | undefined {
  const prose = sentence.prose.replace(/ ?\([^()]*\)/g, '').replace(/^([^:,]{3,40} changes): /i, 'For $1, ');
  const groups = SHAPES.map((shape) => shape.exec(prose)).find(Boolean)?.groups;
  return groups && { occasion: spelledOut(sentence, groups.occasion), names: codeIn(sentence, groups.names!) };
}

/** "If you change the schema, run:", over a list of commands. */
function underLeadIn(sentence: Sentence, { rule }: Reading): Duty | undefined {
  const leadIn = sentencesOf(rule.block.parent?.source ?? '').at(-1);
  const occasion = LEAD_IN.exec(leadIn?.prose ?? '')?.groups?.occasion;
  const isBare = /^(?:run )?`0`\.?$/i.test(sentence.prose);
  return occasion && isBare ? { occasion: spelledOut(leadIn!, occasion), names: sentence.code } : undefined;
}
