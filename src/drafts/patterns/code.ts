import type { Matcher } from '../../suite/types.js';
import { escapeRegExp } from '../../text/escape.js';
import type { Context } from '../context.js';
import { sourcePaths } from '../scope.js';
import { BANNED_THROUGHOUT, CONSTRUCTS, DEMANDS, inCode, inLine } from '../tables/constructs.js';
import { ALL_LANGUAGES, languagesNamedIn, PARSED, TEST_FILES, UNPARSED, type Language } from '../tables/languages.js';
import { GENERAL_WORD, PART_OF_REPO } from '../tables/words.js';
import type { Draft } from '../types.js';

/** A place is the part of the code that a rule says it is about. */
export type Place = 'anywhere' | 'tests' | 'production' | { glob: string };

const AUXILIARY = '{script,scripts,example,examples,bench,benches,benchmarks}/';
const NOT_PRODUCTION = [...TEST_FILES, AUXILIARY, '*.{config,stories}.*', 'build.rs'];
const GENERATED = ['*.{gen,generated,pb,d}.*', '*_pb2.py', '{generated,__generated__,vendor}/'];

/** These are the shapes of names that cannot be mistaken for a word, and what a use of each looks like. */
const NAMES: [shape: RegExp, use: (name: string) => string][] = [
  [/^(\.\w+)(?:\((?:\.\.\.)?\))$/, (name) => `${name}\\(`],
  [/^((?:new )?[A-Za-z_][\w.:]*!?)\((?:\.\.\.)?\)$/, (name) => `(?<![\\w.]|def |function |fn |func )${name}\\(`],
  [/^([A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w*)+)$/, (name) => `(?<![\\w.'"])${name}\\b`],
  [/^([A-Za-z][a-z\d]+(?:[A-Z_][A-Za-z\d]+)+)$/, (name) => `(?<![\\w'"])${name}\\b`],
];

/** Drafts a ban on a construct of the table or, if the rule sets it as code, on a name. */
export function bannedCode(text: string, isCode: boolean, place: Place, context: Context): Draft | undefined {
  const known = fromTable(CONSTRUCTS, text, place, context);
  if (known) return { ...known, name: `no ${known.name}` };
  const isListed = CONSTRUCTS.some(([, called]) => called.test(text));
  const isFileOrStyle = context.facts.repo.has(text) || /\.(?:[jt]sx?|json|md|py|ya?ml|toml)$|case$/i.test(text);
  if (!isCode || isListed || isFileOrStyle) return undefined;
  const [shape, use] = NAMES.find(([one]) => one.test(text)) ?? [];
  if (!shape) return undefined;
  const name = shape.exec(text)![1]!;
  const [regex, node] = [use!(escapeRegExp(name)), escapeRegExp(name.replace(/^\.|^new |!$/g, ''))];
  // The two halves may match on different lines, so the parser must see the call itself and not only the name.
  const call = name.startsWith('.') ? `${escapeRegExp(name)}$` : `^${escapeRegExp(name)}\\(`;
  const ast = { regex: `^${node}$`, ...(text.endsWith(')') && { inside: { regex: call } }) };
  const rows: typeof CONSTRUCTS = [
    [`no ${text}`, shape, PARSED, inCode(regex, ast)],
    [`no ${text}`, shape, ALL_LANGUAGES, inLine(regex)],
  ];
  return fromTable(rows, text, place, context);
}

export function demandedCode(text: string, context: Context): Draft | undefined {
  return fromTable(DEMANDS, text, 'anywhere', context);
}

export function bannedImport(name: string, place: Place, context: Context): Draft | undefined {
  if (!/^[\w@][\w@/.:-]*$/.test(name)) return undefined;
  const module = escapeRegExp(name);
  const regex = `^\\s*((import\\b.*|\\} from |.*\\brequire\\()['"]${module}['"]|(import|from) ${module}($|\\.| import| as))`;
  return codeCheck(`no import of ${name}`, ALL_LANGUAGES, { regex }, place, context);
}

/** Returns undefined where a heading or lead-in may limit the rule to some part of the code that no path describes. */
export function codeCheck(
  name: string,
  languages: Language[],
  matcher: Matcher,
  place: Place,
  context: Context,
): Draft | undefined {
  const narrows = (frame: string): boolean =>
    languagesNamedIn(frame).length > 0 || PART_OF_REPO.test(frame) || /`\S*\/|\btest/i.test(frame);
  const frames = BANNED_THROUGHOUT.test(name) ? context.frames.filter(narrows) : context.frames;
  const paths = codePaths(languages, place, { ...context, frames });
  return paths && { name, check: { in: 'code', paths, must_not: matcher } };
}

export function codePaths(languages: Language[], place: Place, { scope, frames }: Context): string[] | undefined {
  if (!frames.every((frame) => (frame.match(/[\p{L}\d]+/gu) ?? []).every((word) => GENERAL_WORD.test(word))))
    return undefined;
  const named = frames.map(languagesNamedIn).find((found) => found.length > 0) ?? languages;
  const own = scope.languages.filter((language) => languages.includes(language) && named.includes(language));
  const isAboutTests = place === 'tests' || frames.some((frame) => /\btest(?:s|ing)?\b/i.test(frame));
  if (own.length === 0 || (isAboutTests && (typeof place === 'object' || scope.globs.length > 0))) return undefined;
  if (typeof place === 'object') return sourcePaths({ ...scope, globs: [place.glob] }, own);
  if (isAboutTests) return sourcePaths({ ...scope, globs: TEST_FILES.map((glob) => `${scope.folder}**/${glob}`) }, own);
  const exempt = place === 'production' ? [...NOT_PRODUCTION, ...GENERATED] : GENERATED;
  return [...sourcePaths(scope, own), ...exempt.map((glob) => `!${glob}`)];
}

/** Of the rows that fit, the one for the scope's most used language wins. */
function fromTable(table: typeof CONSTRUCTS, text: string, place: Place, context: Context): Draft | undefined {
  const rankOf = (languages: Language[]): number => context.scope.languages.findIndex((one) => languages.includes(one));
  // A row for the parsed languages would leave the scope's other languages unchecked.
  const hasUnparsed = context.scope.languages.some((one) => UNPARSED.includes(one));
  return table
    .filter(([, called, languages]) => called.test(text) && !(hasUnparsed && languages === PARSED))
    .sort((one, other) => rankOf(one[2]) - rankOf(other[2]))
    .map(([name, , languages, matcher, exempt]) =>
      codeCheck(name, languages, matcher, exempt && place === 'anywhere' ? 'production' : place, context),
    )
    .find(Boolean);
}
