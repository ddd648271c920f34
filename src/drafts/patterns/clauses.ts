import type { Passage } from '../../instructions/passages.js';
import { spelledOut, type Sentence } from '../../instructions/sentences.js';
import { forbids, namesTheRightWay } from '../../instructions/wording/languages.js';

/** A clause is a part of a sentence that says one thing. */
export interface Clause {
  /** Code spans stand as their index in backticks, as in the sentence's prose. */
  prose: string;
  sentence: Sentence;
}

const BREAK =
  /[:;] | [-–|→]+ | ?— ?|,? (?=(?:because|since|as it|as they|so that|which) )|(?:,| and|, and) (?=(?:never|do not|don't|always|use|prefer|avoid|regenerate) )|, (?=(?:as|so) (?!well))|, (?=no )/i;
const CODE_LIST = '`\\d+`(?:(?:,? (?:or|and) |, ?| ?/ ?)`\\d+`)*';
const NAMED_LIST = new RegExp(
  `(?<![\\w-])(?:(?!never |not |use |run |add |edit |modify )[\\w-]+ ){0,2}(?:comments|commands|(?:lock)?files?|directory|directories|folders?|functions|flags|server)(?: \\((${CODE_LIST})\\)|: (${CODE_LIST}))`,
);

export function clausesOf({ sentences, setting }: Passage): Clause[] {
  return sentences.flatMap((sentence, index) => {
    const asides: string[] = [];
    const main = sentence.prose
      .replace(/^[^\p{L}`]*(?:\[[ x]\] )?(?:(?:important|critical|mandatory|note|warning)\W+)?(?:please )?/iu, '')
      .replace(/\b(use|run|edit|modify|never|avoid): /i, '$1 ')
      .replace(/^(package manager|(?:max\w* )?line length|file ?nam(?:es|ing)): (?!use)/i, '$1 is ')
      .replace(/^(before [^,]+), (.+?)\.?$/i, '$2 $1')
      .replace(NAMED_LIST, '$1$2')
      .replace(/ \(((?:not|never|or|and) [^()]*)\)/gi, ', $1')
      .replace(/ \(([^()]*)\)/g, (_, aside: string) => (asides.push(aside), ''));
    // Under "Never:", or after a cross, an item leaves its negation out.
    const isListedBan = index === 0 && (setting === 'forbidden' || /^[❌🚫]/u.test(sentence.prose));
    const whole = isListedBan && !forbids(main) && !namesTheRightWay(main) ? `Never ${main}` : main;
    return [whole, ...asides]
      .flatMap((text) => text.split(BREAK))
      .map((text) => ({ prose: text.replace(/^[\s,]+|[\s.!:,]+$/g, ''), sentence }))
      .filter(({ prose }) => prose !== '');
  });
}

/** Returns part of a clause with its code put back, and no backticks. */
export function plainText({ sentence, prose }: Clause, part = prose): string {
  return spelledOut(sentence, part).replaceAll('`', '');
}
