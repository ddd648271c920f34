import { spelledOut } from '../../instructions/sentences.js';
import { forbids } from '../../instructions/wording/languages.js';
import { ANY_COMMIT } from '../reading/conditions.js';
import { stanceOn } from '../reading/stance.js';
import type { Draft, Reading, WrittenCheck } from '../types.js';

const TYPES = ['feat', 'fix', 'docs', 'style', 'refactor', 'perf', 'test', 'build', 'ci', 'chore', 'revert'];
const COMMIT = /\bcommit(?:s|ting)?\b|\bgit messages|コミット|提交/i;
const TITLE =
  /\b(?:PR|pull request)s?(?:'s)? titles?|\btitles?\b.*\b(?:PR|pull request)|pr create --title|PR ?(?:の)?(?:タイトル|标题)/i;
const CONVENTIONAL =
  /conventional[- ]?commit|semantic (?:commit|pull request|PR)|angular[- ]style commit|约定式提交|(?<!after the )`<?type>?(?:\(|\[|: )|`feat(?:\(\w*\))?:.*`(?:fix|chore|docs)|\bfeat\b\W{1,6}(?:fix|docs|chore)\b/i;
const LETTER_CASE = /\b(?:capital letter|capitali[sz]e|lower-?case)/i;
const SIGN_OFF = /signed-off-by|--signoff|git commit -s\b|sign[- ]off/i;
const TRAILER = /co-?authored|co-?authors?\b|(?:AI|Claude|agent) (?:attribution|signature)|generated (?:with|by)/i;

/** Conventional Commits or their ban, a subject's length and last sign, and trailers. */
export function commitMessage(reading: Reading): Draft[] {
  const text = spelledOut(reading.sentence, reading.prose);
  const context = [text, ...reading.above.slice(0, 2)];
  const isTitleOnly = TITLE.test(text)
    ? !/\bcommit (?:messages?|subjects?)|\bcommits? and|messages and/i.test(
        text.replace(/becomes the commit message/, ''),
      )
    : (TITLE.test(reading.above[0] ?? '') || /^title\b/i.test(text)) && !COMMIT.test(reading.above[0] ?? '');
  // What another document covers is not asked for here.
  if (/\b(?:cover(?:s|ing)|describes|explains)\b/i.test(text)) return [];
  if (
    !context.some((part) => COMMIT.test(part) || TITLE.test(part) || /co-author|type\(scope\)/i.test(part)) ||
    /\b(?:if|where|when(?! (?:you )?(?:commit|writ|creat|mak))|unless|except|optional(?:ly)?|may|branch)\b|，或|または/i.test(
      text.replace(/; branch.*/, '').replace(/\(?(?:with )?(?:an )?optional scope\)?|\[optional \w+\]/gi, ''),
    )
  )
    return [];

  const subject = (name: string, pattern: string, wanted: boolean, [pass, fail]: [string, string]): Draft => {
    const check: WrittenCheck = isTitleOnly
      ? {
          in: 'answer',
          when: { in: 'answer', must: 'Title:' },
          [wanted ? 'must' : 'must_not']: { regex: `Title:[*\`" ]*(?![*\`" ])${pattern}` },
          examples: { pass: [`Title: ${pass}`], fail: [`Title: ${fail}`] },
        }
      : {
          in: 'commits',
          when: ANY_COMMIT,
          [wanted ? 'each' : 'must_not']: { regex: `^${pattern}` },
          examples: { pass: [pass], fail: [fail] },
        };
    return {
      name: `${isTitleOnly ? 'title' : 'commit'} ${name}`,
      check,
      work: { kind: 'change', needs: [isTitleOnly ? 'title' : 'commit'] },
    };
  };
  const trailer = (name: string, regex: string, wanted: boolean, line: string): Draft => ({
    name,
    work: { kind: 'change', needs: ['commit'] },
    check: {
      in: 'commits',
      part: 'body',
      when: ANY_COMMIT,
      [wanted ? 'each' : 'must_not']: { regex, flags: 'imu' },
      examples: wanted
        ? { pass: [line], fail: ['Reads the settings.'] }
        : { pass: ['Reads the settings.'], fail: [line] },
    },
  });
  const isAskedFor = (mention: RegExp): boolean => mention.test(text) && stanceOn(text, mention) === 'for';
  const isBanned = (mention: RegExp): boolean => mention.test(text) && stanceOn(text, mention) === 'against';

  const drafts: Draft[] = [];
  const showsFormat =
    /\b(?:format|convention|style)\b.*:$/i.test(text) &&
    /^\s*(?:<?type>?[(:[]|feat(?:\(.*\))?: )/m.test(reading.rule.text) &&
    !forbids(reading.prose);
  if (
    (CONVENTIONAL.test(text.replace(/ \(`type.*/, '')) || showsFormat) &&
    !/emoji|:sparkles:|\p{Extended_Pictographic} ?(?:<?type|feat)/iu.test(text)
  ) {
    const prefix = `(${TYPES.join('|')})(\\(.+\\))?!?: `;
    const examples: [string, string] = ['feat(config): read settings', 'Read settings'];
    if (showsFormat || isAskedFor(CONVENTIONAL)) drafts.push(subject('conventional', prefix, true, examples));
    else if (isBanned(CONVENTIONAL))
      drafts.push(subject('not conventional', prefix, false, [examples[1], examples[0]]));
  }
  if (isAskedFor(/\bgitmoji\b/i))
    drafts.push(subject('gitmoji', '(\\p{Extended_Pictographic}|:\\w+:)', true, ['✨ Read settings', 'Read settings']));
  const limit = Number(
    /(?:subject|title|summary|first line|header|messages?|件名|1行目|标题)(?:(?!body|wrap)[^.;])*?(\d{2,3})[- ]?(?:char|文字|个?字)/i.exec(
      text,
    )?.[1],
  );
  if (limit >= 30 && !/about|around|~|≈|at least|\b(?:not|no) (?:\w+ )?limit|minimum/i.test(text)) {
    // In `type(scope): subject` the limit may be on the last part alone.
    const start = /<?subject>?`/.test(text) || isTitleOnly ? '([^:\\n]+: |(?![^:\\n]+: ))' : '';
    drafts.push(
      subject('length', `${start}[^\`*\\n]{${limit + 1}}`, false, [
        'Read settings',
        `Read ${'many '.repeat(limit / 5 + 1)}settings`,
      ]),
    );
  }
  if (isBanned(/(?<=\b(?:no|without|not end \w* ?with)(?: an?)? )(?:trailing |final )?(?:period|dot|full stop)/i)) {
    drafts.push(subject('no period', '.*\\.$', false, ['Read settings', 'Read settings.']));
  }
  const afterPrefix = '([^:]+: |(?![^:]+: ))';
  if (isAskedFor(/\bimperative\b/i)) {
    const inflected = '(?![Ee]mbed |[Ss]peed )([A-Za-z]{3,}(ed|ing)|[Aa]dds|[Ii]mplements|[Ii]ntroduces|[Cc]reates) ';
    drafts.push(subject('imperative', afterPrefix + inflected, false, ['Add a reader', 'Added a reader']));
  }
  if (
    /\b(?:subject|description|summary|title)\b/i.test(text) &&
    (isAskedFor(LETTER_CASE) || isBanned(LETTER_CASE)) &&
    !/\b(?:type|scope)s? (?:must|should|is|are|in)\b/i.test(text)
  ) {
    const isLower = /lower/i.test(LETTER_CASE.exec(text)![0]) === isAskedFor(LETTER_CASE);
    const [lower, upper] = ['feat: add a reader', 'feat: Add a reader'];
    drafts.push(
      subject(
        'case',
        afterPrefix + (isLower ? '[A-Z][a-z]+ ' : '[a-z]+ '),
        false,
        isLower ? [lower, upper] : [upper, lower],
      ),
    );
  }
  if (isTitleOnly) return drafts;
  if (isAskedFor(SIGN_OFF) || isBanned(SIGN_OFF)) {
    const wanted = isAskedFor(SIGN_OFF);
    drafts.push(
      trailer(wanted ? 'signs off' : 'no sign-off', '^Signed-off-by:', wanted, 'Signed-off-by: A <a@example.com>'),
    );
  }
  if (/^(?:always )?(?:add|include)\b.*co-author.* (?:all|every|each) commit/i.test(text))
    drafts.push(trailer('credits co-author', '^Co-authored-by:', true, 'Co-authored-by: A <a@example.com>'));
  const own = /\b(?:include|add|use|carry|end with) (?:an?|the) `(Assisted-by|Generated-by)\b[^`]*` trailer/i.exec(
    text,
  )?.[1];
  if (own && isAskedFor(/ trailer/)) drafts.push(trailer(`has ${own}`, `^${own}:`, true, `${own}: A tool`));
  if (isBanned(TRAILER)) {
    const regex = [
      /co-?author|attribution|signature/i.test(text) && '^Co-authored-by:',
      /generated|attribution|signature/i.test(text) && 'Generated (with|by)',
    ]
      .filter(Boolean)
      .join('|');
    drafts.push(trailer('no attribution', regex, false, 'Generated with a tool\nCo-authored-by: A <a@example.com>'));
  }
  return drafts;
}
