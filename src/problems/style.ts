import { posix } from 'node:path';
import type { Block } from '../instructions/markdown.js';
import { sentencesOf, spelledOut } from '../instructions/sentences.js';
import { settingOf } from '../instructions/setting.js';
import { groupBy } from '../text/group-by.js';
import { SCRIPTS, type Style } from './formatter-configs.js';
import type { Setting } from './formatters.js';
import { globTest } from './globs.js';
import { type Claim, claimsIn } from './style-claims.js';
import type { Document, Found, Repo } from './types.js';

const MAY_CLAIM = /indent|space|\btabs?\b|quot|semi-?colon|\d\d|インデント|缩进|들여쓰기/i;
const CODE = `${SCRIPTS} vue svelte py rs go rb java kt cs php swift dart c h cc cpp hpp`.split(' ');
const LANGUAGES: [RegExp, string][] = [
  [/\b(?:typescript|javascript|[jt]sx?|prettier|biome|eslint|react|front-?end)\b/i, SCRIPTS],
  [/\b(?:python|py|ruff|black|pep ?8)\b/i, 'py'],
  [/\b(?:rust|rs|rustfmt)\b/i, 'rs'],
  [/\b(?:Go|[Gg]olang|gofmt)\b|\.go\b/, 'go'],
  [/\bC\b|\b(?:cpp|clang-format)\b/, 'c h cc cpp hpp cs'],
  [/\b(?:ruby|rubocop)\b/i, 'rb'],
  [/\b(?:java|kotlin)\b/i, 'java kt'],
  [/\bya?ml\b/i, 'yaml yml'],
  [/\b(?:markdown|md)\b/i, 'md'],
  [/\bs?css\b/i, 'css scss'],
  [/\b(?:bash|sh)\b/i, 'sh'],
  [/\bmakefiles?\b/i, 'mk'],
  ...'json html xml toml vue svelte php swift dart lua sql'
    .split(' ')
    .map((name): [RegExp, string] => [new RegExp(`\\b${name}\\b`, 'i'), name]),
];
/** This many files of each kind stand for the rest. */
const SAMPLE_SIZE = 20;

export function styleProblems(document: Document, repo: Repo): Found[] {
  if (document.isSkill) return [];
  return document.blocks
    .filter(
      (block) =>
        block.kind !== 'fence' && !block.inComment && MAY_CLAIM.test(block.source) && settingOf(block) !== 'forbidden',
    )
    .filter(
      ({ headings, parent }) =>
        ![...headings.slice(-1), parent].some((above) => /commit|docstring|prose|writing/i.test(above?.source ?? '')),
    )
    .flatMap((block) =>
      sentencesOf(block.source).flatMap((sentence) => {
        const text = spelledOut(sentence).replaceAll('`', '');
        return claimsIn(text).flatMap((claim) => {
          const against = contradiction(claim, samplesOf(extensionsMeant(text, block), document, repo), repo);
          if (!against) return [];
          const [name, actual] = [describe(claim.style), describe(against.style)];
          const problem = `This asks for ${name}, but ${against.source} sets ${actual}.`;
          return {
            line: block.line + sentence.firstLine,
            kind: 'style' as const,
            name,
            text: problem,
            fix: `Change it to say ${actual}.`,
          };
        });
      }),
    );
}

/** The nearest text that names a language decides: the sentence, its paragraph, its lead-in, or a heading. */
function extensionsMeant(sentence: string, block: Block): string[] {
  const above = [block, block.parent, ...block.headings.filter(({ isTitle }) => !isTitle).reverse()];
  for (const text of [sentence, ...above.map((one) => one?.source.slice(0, 1000) ?? '')]) {
    const named = LANGUAGES.filter(([name]) => name.test(text.replace(/\S+\.(?:json|toml|ya?ml|md)\b/g, '')));
    if (named.length > 0) return named.flatMap(([, extensions]) => extensions.split(' '));
  }
  return CODE;
}

/** Returns some files of each of these kinds in the document's scope, with the number that each stands for. */
function samplesOf(extensions: string[], document: Document, { paths }: Repo): { path: string; weight: number }[] {
  const { folder, globs } = document.scope;
  const tests = globs.map(globTest);
  const files = paths.files.filter(
    (path) => path.startsWith(folder) && (tests.length === 0 || tests.some((test) => test(path))),
  );
  const byExtension = groupBy(files, (path) => posix.extname(path).slice(1));
  const found = extensions.flatMap((extension) => {
    const own = byExtension.get(extension) ?? [];
    const weight = Math.ceil(own.length / SAMPLE_SIZE);
    return own.filter((_, index) => index % weight === 0).map((path) => ({ path, weight }));
  });
  // A repo that has no code yet still has settings for it.
  const isEmpty = globs.length === 0 && CODE.every((extension) => !byExtension.has(extension));
  return found.length === 0 && isEmpty
    ? extensions.map((extension) => ({ path: `${folder}new.${extension}`, weight: 0 }))
    : found;
}

/** A rule stands if the settings of some of its files agree with it, or if those of most say nothing. */
function contradiction(
  claim: Claim,
  files: { path: string; weight: number }[],
  { formatters }: Repo,
): Setting | undefined {
  const judged = files.map(({ path, weight }) => {
    const verdicts = (formatters(path) ?? []).map((settings) => verdictOf(claim, settings));
    return { weight, verdict: verdicts.includes('agrees') ? 'agrees' : verdicts.find(Boolean) };
  });
  const weightOf = (some: typeof judged): number => some.reduce((sum, { weight }) => sum + weight, 0);
  const against = judged.filter(({ verdict }) => typeof verdict === 'object');
  const agreeing = judged.filter(({ verdict }) => verdict === 'agrees');
  const total = weightOf(judged);
  if (weightOf(against) < total / 2 || (agreeing.length > 0 && weightOf(agreeing) >= total / 20)) return undefined;
  const kinds = [...groupBy(against, ({ verdict }) => JSON.stringify(verdict)).values()];
  return kinds.sort((a, b) => weightOf(b) - weightOf(a))[0]?.[0]!.verdict as Setting | undefined;
}

function verdictOf({ style, isCeiling }: Claim, settings: Setting[]): Setting | 'agrees' | undefined {
  const deciding = (key: keyof Style): Setting | undefined => settings.find((one) => one.style[key] !== undefined);
  const keys = (Object.keys(style) as (keyof Style)[]).filter(deciding);
  const differing = keys.find((key) => deciding(key)!.style[key] !== style[key]);
  if (!differing) return keys.length > 0 ? 'agrees' : undefined;
  const { source, style: actual } = deciding(differing)!;
  if (isCeiling && actual.lineLength! < style.lineLength!) return 'agrees';
  return { source, style: { [differing]: actual[differing] } };
}

function describe({ indent, indentSize, quotes, semicolons, lineLength }: Style): string {
  if (indentSize) return `an indent of ${indentSize} spaces`;
  if (indent) return indent;
  if (quotes) return `${quotes} quotes`;
  return lineLength ? `lines of up to ${lineLength} characters` : semicolons ? 'semicolons' : 'no semicolons';
}
