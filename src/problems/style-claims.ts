import type { Style } from './formatter-configs.js';

/** What a sentence asks of the code's layout. */
export interface Claim {
  style: Style;
  /** A limit that a formatter with shorter lines still keeps. */
  isCeiling?: boolean;
}

const NUMBERS: Record<string, number> = { two: 2, three: 3, four: 4, eight: 8 };
const SIZE = '([2348]|two|three|four|eight)';
const DENIED = /\b(?:no|not|never|don't|avoid|without|omit|instead of|rather than|over)\b(?: \w+){0,2} ?$/i;
const NARROWED =
  /\b(?:if|when|unless|except|commits?|subject|messages?|comments?|docstrings?|prose|sql|jsx|attributes?|output|logs?|titles?|descriptions?|continuation|e\.g|example|bullets?|lists?|shell|heredoc|escap\w+)\b/i;

const SPACES = new RegExp(`\\b${SIZE}[- ]?spaces?\\b|(?:スペース|空格) ?([248])|([248]) ?(?:スペース|个?空格|칸)`, 'i');
const INDENTS = /indent|インデント|缩进|들여쓰기|\btabs?\b|^\W*(?:always )?use \w+ spaces\W*$|semi-?colons|quotes/i;
const TABS =
  /\btabs?(?:-based| characters)? (?:for )?indent|\bindent\w*\W+(?:\w+ ){0,2}tabs\b|\btabs\W+(?:not|never|over|instead of|rather than) spaces|^\W*(?:always )?use tabs\W*$/i;
const ONLY_SPACES =
  /\bspaces (?:for )?indent|\bindent\w*\W+(?:with |using )spaces|\bspaces\W+(?:not|never|over|instead of|rather than) tabs/i;
const LENGTH =
  /\b(?:line[- ](?:length|width)|print ?width|column limit)\D{0,25}?(\d{2,3})\b|\b(\d{2,3})[- ](?:char(?:acter)?s?|col(?:umn)?s?)\b(?= (?:max(?:imum)? )?(?:per )?line)|\blines? (?:\w+ ){0,4}(\d{2,3}) (?:char|col)/i;

/** Reads a sentence without Markdown marks. One that speaks of a special case, such as comments, claims nothing. */
export function claimsIn(sentence: string): Claim[] {
  if (NARROWED.test(sentence)) return [];
  const asked = (pattern: RegExp): RegExpExecArray | undefined => {
    const match = pattern.exec(sentence);
    return match && !DENIED.test(sentence.slice(0, match.index)) ? match : undefined;
  };
  const numberIn = (match: RegExpExecArray): number => {
    const text = match.slice(1).find(Boolean)!;
    return NUMBERS[text.toLowerCase()] ?? Number(text);
  };
  const claims: Claim[] = [];

  const [tabs, spaces] = [asked(TABS), INDENTS.test(sentence) && asked(SPACES)];
  const namesTabs = asked(/\btabs?\b(?! ?(?:width|size))/i);
  if (tabs && !spaces) claims.push({ style: { indent: 'tabs' } });
  else if (spaces && !namesTabs) claims.push({ style: { indent: 'spaces', indentSize: numberIn(spaces) } });
  else if (asked(ONLY_SPACES) && !namesTabs) claims.push({ style: { indent: 'spaces' } });

  const [single, double] = [asked(/\bsingle[- ]quot/i), asked(/\bdouble[- ]quot/i)];
  if (!single !== !double) claims.push({ style: { quotes: single ? 'single' : 'double' } });

  if (
    /\b(?:no|without|omit|avoid|(?:never|don't|do not) use) (?:trailing )?semi-?colons|semi-?colons\W+(?:no|none|never|off)\b/i.test(
      sentence,
    )
  ) {
    claims.push({ style: { semicolons: false } });
  } else if (
    asked(/\b(?:use|require|with|always) semi-?colons|semi-?colons\W+(?:are )?(?:required|always|yes|mandatory)/i)
  ) {
    claims.push({ style: { semicolons: true } });
  }

  const length = asked(LENGTH);
  if (length)
    claims.push({
      style: { lineLength: numberIn(length) },
      isCeiling: /\b(?:under|below|within|exceed|at most|shorter|max\w*|limit)\b/i.test(sentence),
    });
  return claims;
}
