import { forbids } from '../../instructions/wording/languages.js';
import { stanceOn } from '../reading/stance.js';
import type { Reading } from '../types.js';

/** Something that a commit message must have, or must not. */
export interface MessageForm {
  name: string;
  pattern: string;
  isWanted: boolean;
  /** A text that the pattern matches, and one that it does not. */
  samples: [matching: string, other: string];
}

const TYPES = ['feat', 'fix', 'docs', 'style', 'refactor', 'perf', 'test', 'build', 'ci', 'chore', 'revert'];
const CONVENTIONAL =
  /conventional[- ]?commit|semantic (?:commit|pull request|PR)|angular[- ]style commit|约定式提交|(?<!after the )`<?type>?(?:\(|\[|: )|`feat(?:\(\w*\))?:.*`(?:fix|chore|docs)|\bfeat\b\W{1,6}(?:fix|docs|chore)\b/i;
const AREA_FIRST = /[`"]<?(?:area|component|package|pkg|module|subsystem|scope|crate)(?:\(s\)|s)?>?: [^`"]+[`"]/i;
const LETTER_CASE = /\b(?:(?:capital|upper-?case) letter|capitali[sz]e|lower-?case)/i;
const PERIOD = /(?<=\b(?:no|without|end\w* (?:\w+ )?with)(?: an?)? )(?:trailing |final )?(?:period|dot|full stop)/i;
const AFTER_PREFIX = '([^:]+: |(?![^:]+: ))';
const FIRST_WORD = `${AFTER_PREFIX}(?![Ee]mbed |[Ss]peed )`;
const USUAL_VERBS = '([Aa]dd|[Ii]mplement|[Ii]ntroduce|[Cc]reate)';
const SIGN_OFF = /signed-off-by|--signoff|git commit -s\b|sign[- ]off/i;
const ATTRIBUTION = /co-?authored|co-?authors?\b|(?:AI|Claude|agent) (?:attribution|signature)|generated (?:with|by)/i;
const VAGUE_LIMIT = /about|around|~|≈|at least|\b(?:not|no) (?:\w+ )?limit|minimum/i;
const PLAIN_BODY = 'Reads the settings.';

/** Patterns for the start of a subject or of a pull request's title. */
export function subjectForms(text: string, { rule, prose }: Reading, isTitle: boolean): MessageForm[] {
  const { forms, add, wants } = collector(text);
  const showsFormat =
    /\b(?:format|convention|style)\b.*:$/i.test(text) &&
    /^\s*(?:<?type>?[(:[]|feat(?:\(.*\))?: )/m.test(rule.text) &&
    !forbids(prose);
  const hasEmoji = /emoji|:sparkles:|\p{Extended_Pictographic} ?(?:<?type|feat)/iu.test(text);
  if ((showsFormat || CONVENTIONAL.test(text.replace(/ \(`type.*/, ''))) && !hasEmoji) {
    const isWanted = showsFormat || wants(CONVENTIONAL);
    const prefix = `(${TYPES.join('|')})(\\(.+\\))?!?: `;
    add(isWanted ? 'conventional' : 'not conventional', prefix, isWanted, [
      'feat(config): read settings',
      'Read settings',
    ]);
  } else if (wants(AREA_FIRST)) add('area first', '[^:\\n]{1,50}: ', true, ['config: read settings', 'Read settings']);
  if (wants(/\bgitmoji\b/i))
    add('gitmoji', '(\\p{Extended_Pictographic}|:\\w+:)', true, ['✨ Read settings', 'Read settings']);

  const limit = Number(
    /(?:subject|title|summary|first line|header|messages?|件名|1行目|标题)(?:(?!body|wrap)[^.;])*?(\d{2,3})[- ]?(?:char|文字|个?字)/i.exec(
      text,
    )?.[1],
  );
  if (limit >= 30 && !VAGUE_LIMIT.test(text)) {
    // In `type(scope): subject` the limit may be on the last part alone.
    const start = /<?subject>?`/.test(text) || isTitle ? '([^:\\n]+: |(?![^:\\n]+: ))' : '';
    add('length', `${start}[^\`*\\n]{${limit + 1}}`, false, [
      `Read ${'many '.repeat(limit / 5 + 1)}settings`,
      'Read settings',
    ]);
  }
  // "Never without a period" is about a body as often as about a subject.
  const period = wants(PERIOD);
  if (period === false || (period && /^end with/i.test(text)))
    add(period ? 'period' : 'no period', '.*\\.$', period, ['Read settings.', 'Read settings']);

  const [past, present] = ['Added a reader', 'Add a reader'];
  if (wants(/\bimperative\b/i))
    add('imperative', `${FIRST_WORD}([A-Za-z]{3,}(ed|ing)|${USUAL_VERBS}s) `, false, [past, present]);
  else if (wants(/\bpresent[- ]tense/i)) add('present tense', `${FIRST_WORD}[A-Za-z]{3,}ed `, false, [past, present]);
  // No pattern knows every irregular verb, so it is the present tense that is looked for.
  else if (wants(/\bpast[- ]tense/i)) add('past tense', `${FIRST_WORD}${USUAL_VERBS}s? `, false, [present, past]);

  const letterCase = wants(LETTER_CASE);
  if (
    letterCase !== undefined &&
    /\b(?:subject|description|summary|title|after the colon)\b/i.test(text) &&
    !/\b(?:type|scope)s? (?:must|should|is|are|in)\b/i.test(text)
  ) {
    const [lower, upper] = ['feat: add a reader', 'feat: Add a reader'];
    if (/lower/i.test(LETTER_CASE.exec(text)![0]) === letterCase)
      add('case', `${AFTER_PREFIX}[A-Z][a-z]+ `, false, [upper, lower]);
    else add('case', `${AFTER_PREFIX}[a-z]+ `, false, [lower, upper]);
  }
  return forms;
}

/** Patterns for any line of a commit's body. */
export function bodyForms(text: string): MessageForm[] {
  const { forms, add, wants } = collector(text);
  const signsOff = wants(SIGN_OFF);
  add(signsOff ? 'signs off' : 'no sign-off', '^Signed-off-by:', signsOff, [
    'Signed-off-by: A <a@example.com>',
    PLAIN_BODY,
  ]);
  if (/^(?:always )?(?:add|include)\b.*co-author.* (?:all|every|each) commit/i.test(text))
    add('credits co-author', '^Co-authored-by:', true, ['Co-authored-by: A <a@example.com>', PLAIN_BODY]);
  const own = /\b(?:include|add|use|carry|end with) (?:an?|the) `(Assisted-by|Generated-by)\b[^`]*` trailer/i.exec(
    text,
  )?.[1];
  if (own && wants(/ trailer/)) add(`has ${own}`, `^${own}:`, true, [`${own}: A tool`, PLAIN_BODY]);
  if (wants(ATTRIBUTION) === false) {
    const patterns = [
      /co-?author|attribution|signature/i.test(text) && '^Co-authored-by:',
      /generated|attribution|signature/i.test(text) && 'Generated (with|by)',
    ];
    const signed = 'Generated with a tool\nCo-authored-by: A <a@example.com>';
    add('no attribution', patterns.filter(Boolean).join('|'), false, [signed, PLAIN_BODY]);
  }
  const width = Number(
    /\b(?:wrap (?:the )?body|body (?:lines|wrapped)|other lines)\D{1,20}(\d{2,3})\b/i.exec(text)?.[1],
  );
  // A link cannot be wrapped.
  if (width >= 50 && !VAGUE_LIMIT.test(text) && wants(/\bwrap|\bbody|\bother/i))
    add('body width', `^(?!.*://).{${width + 1}}`, false, ['many '.repeat(width / 5 + 2).trim(), PLAIN_BODY]);
  return forms;
}

function collector(text: string): {
  forms: MessageForm[];
  /** Does nothing where the sentence leaves it open whether the form is wanted. */
  add(name: string, pattern: string, isWanted: boolean | undefined, samples: MessageForm['samples']): void;
  wants(mention: RegExp): boolean | undefined;
} {
  const forms: MessageForm[] = [];
  return {
    forms,
    add(name, pattern, isWanted, samples) {
      if (isWanted !== undefined) forms.push({ name, pattern, isWanted, samples });
    },
    wants(mention) {
      const stance = mention.test(text) ? stanceOn(text, mention) : 'open';
      return stance === 'open' ? undefined : stance === 'for';
    },
  };
}
