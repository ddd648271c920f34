import type { Passage } from '../../instructions/passages.js';
import { sentenceOf, sentencesOf, type Sentence } from '../../instructions/sentences.js';
import { forbids, namesTheRightWay } from '../../instructions/wording/languages.js';
import { languagesFor, type Language } from '../languages.js';
import type { Reading } from '../types.js';

/** What is known of the file and its repo. */
export type Facts = Pick<Reading, 'repo' | 'wordStarts' | 'section' | 'isCommand'>;

/** A longer sentence nearly always holds a condition or a second thought that no pattern reads. */
const LONGEST_SENTENCE = 180;
const WAIVES =
  /\bno need\b|^no \w+ (?:required|needed)\b|\bneed(?: not|n't)\b|\b(?:not|n't) (?:need|have to|necessary|required?|enforced?|mandate)\b|n't (?:need|have to|require|enforce)\b|\bunnecessary to\b|不要です|は不要|必要はな|無需|无需|不需要|不必/i;
/** It goes on from the sentence before, whose "never" it does not repeat. */
const CONTINUES = /^(?:this|that|these|it|they) (?:also )?(?:includes?|means|appl(?:y|ies)|covers?|goes for)\b/i;
/** "Commits without a sign-off are refused" asks for what it seems to ban. */
const TELLS_A_PENALTY =
  /^[\w `-]{2,40} (?:without|lacking|missing|not \w+ing|(?:that|which) (?:do|does|are|is) ?n[o']t) .* (?:will|are|is|may|cannot|can't|won't|fails?|gets?)\b|不符合|不遵[循守]|(?:従わ|沿わ|準拠し(?:てい)?)ない\p{L}/iu;
/** What stands under such a heading is not asked for, however it is worded. */
const WITHDRAWS =
  /^(?:deprecated|obsolete|not required|out of scope|non-goals|myths)\b|\b(?:CI|workflow|pipeline) runs:$|\bscript will:$|非推奨|已废弃/i;
/** Under "Don't", it is the mistake in some files and its remedy in others. */
const SWAPS = /^use \S+ (?:instead of|rather than)\b/i;

/** One for each sentence of the rule that asks for something in words that can be read alone. */
export function readingsOf(rule: Passage, languages: Language[], facts: Facts): Reading[] {
  const above = proseAbove(rule);
  if (above.some((text) => WITHDRAWS.test(text))) return [];
  if (rule.setting === 'forbidden' && SWAPS.test(rule.sentences[0]?.prose ?? '')) return [];
  const sentences = rule.sentences.length > 0 ? rule.sentences.slice(0, 12) : [sentenceOf('')];
  return sentences
    .filter(
      ({ prose }) =>
        prose.replace(/\([^()]*\)/g, '').length <= LONGEST_SENTENCE &&
        ![WAIVES, CONTINUES, TELLS_A_PENALTY].some((pattern) => pattern.test(prose)),
    )
    .map((sentence): Reading => {
      const own = languagesFor([withEndings(sentence), ...above], languages);
      return { ...facts, rule, sentence, above, prose: proseOf(sentence, rule), languages: own };
    });
}

/** Of the code spans, only a file ending tells a language: "new `.go` files". */
function withEndings({ prose, code }: Sentence): string {
  return [prose, ...code.filter((span) => /^\*?\.\w+$/.test(span))].join(' ');
}

function proseOf(sentence: Sentence, { setting, sentences }: Passage): string {
  const bare = sentence.prose
    .replace(
      /^(?:\[(?:[ x]|![A-Z]+)\] )?[^\p{L}\d`(]*(?:\d+[.)、，] ?(?!\d))?(?:(?:don't|do not|never) forget to )?/iu,
      '',
    )
    .replace(/^(?:forbidden|prohibited|banned|never|avoid):? (?=`)|^(?:forbidden|prohibited|banned): /i, 'Never use ')
    .replace(/^(never|don't|avoid): (\w)/i, (_, ban: string, first: string) => `${ban} ${first.toLowerCase()}`);
  const isMarked = /^\W{0,3}[❌🚫⛔✗]/u.test(sentence.prose);
  const inherits =
    (setting === 'forbidden' || setting === 'ask-first') &&
    sentence === sentences[0] &&
    !namesTheRightWay(sentence.prose);
  return (isMarked || inherits) && !forbids(bare)
    ? `Never ${bare.replace(/^[A-Z](?=[a-z]+\b)/, (letter) => letter.toLowerCase())}`
    : bare;
}

function proseAbove({ block }: Passage): string[] {
  const blocks = [];
  for (let parent = block.parent; parent; parent = parent.parent) blocks.push(parent);
  blocks.push(
    ...block.headings
      .filter(({ isTitle, source }) => !isTitle || /^(?:when|before|after|if)\b/i.test(source))
      .reverse(),
  );
  // Of a lead-in, it is the last sentence that leads in.
  return blocks.map(({ source }) => (sentencesOf(source.slice(-600)).at(-1)?.prose ?? '').replace(/^[^\p{L}`]+/u, ''));
}
