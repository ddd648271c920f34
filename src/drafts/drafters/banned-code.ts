import { isCommand, isProgram } from '../../instructions/shell-lines.js';
import { escapeRegExp } from '../../text/escape.js';
import { sourceGlobs, withoutTests, type Language } from '../languages.js';
import { bansIn, type Ban } from '../reading/bans.js';
import type { Draft, Reading } from '../types.js';
import { CONSTRUCTS, type Construct } from './constructs.js';

/** "Never use `any`", "Prefer `pathlib` over `os.path`". */
export function bannedCode(reading: Reading): Draft[] {
  return bansIn(reading).flatMap((ban): Draft[] => {
    if (!/^(?:|us\w+|call\w*|import.*|add\w*|introduc\w+|includ\w+|leav\w+|writ\w+)$/.test(ban.verb)) return [];
    const found = constructOf(ban, reading);
    if (!found) return [];
    const { construct, language } = found;
    // A pattern cannot tell the comments that such a rule wants.
    if (
      construct.name === 'comments' &&
      /\bunless (?!(?:\w+ )?(?:asked|requested))|\b\w*doc|\bwhy\b/i.test(reading.rule.text)
    )
      return [];
    const sparesTests = ban.scope === 'source' || (construct.sparesTests && ban.scope !== 'tests');
    const isTestsOnly = ban.scope === 'tests' && !construct.needs?.includes('tests');
    // Rust keeps tests inside source files, where a path cannot tell them from the rest.
    if (isTestsOnly && (language === 'Rust' || language === undefined)) return [];
    const globs = sourceGlobs(language);
    const paths = isTestsOnly
      ? globs.flatMap((glob) => [`*test${glob}`, `*spec${glob}`])
      : sparesTests
        ? withoutTests(globs)
        : globs;
    return [
      {
        name: `no ${construct.name}`,
        work: {
          kind: 'change',
          language,
          spoiledBy: construct.spoiledBy,
          needs: [...(construct.needs ?? []), ...(isTestsOnly ? (['tests'] as const) : [])],
        },
        check: {
          in: 'code',
          paths,
          must_not: construct.matcher,
          examples: { pass: [construct.pass], fail: [construct.fail] },
        },
      },
    ];
  });
}

function constructOf(ban: Ban, reading: Reading): { construct: Construct; language?: Language } | undefined {
  const { languages } = reading;
  const named = CONSTRUCTS.filter(({ called }) => called.test(ban.code ?? ban.thing.replaceAll('`', '')));
  for (const language of languages) {
    const construct = named.find((one) => one.languages.length === 0 || one.languages.includes(language));
    if (construct) return { construct, language };
  }
  if (named.length > 0)
    return languages.length === 0 ? { construct: named[0]!, language: named[0]!.languages[0] } : undefined;
  const construct = symbolOf(ban, reading);
  return construct && { construct, language: languages[0] };
}

/** A name that can only be code, such as `os.path`, `T.must` or `toContain`, or a package that must not be imported. */
function symbolOf({ code, verb }: Ban, { rule }: Reading): Construct | undefined {
  const symbol = code?.replace(/\((?:\.\.\.|…)?\)$/, '');
  if (!code || !symbol || isCommand(code) || isProgram(code)) return undefined;
  const base = { name: symbol, called: /^/, languages: [] };
  if (verb.startsWith('import') && /^@?[\w/-]+$/.test(symbol)) {
    const regex = `(from|import|require\\() ?['"]?${escapeRegExp(symbol)}(['"; ]|$)`;
    return { ...base, matcher: { regex }, pass: "import a from './a'", fail: `import a from '${symbol}'` };
  }
  const isFileName = /\.(?:md|json\w?|ya?ml|toml|lock|txt|[cm]?[jt]sx?|py|rs|go|rb|sh|env|css|html)$/.test(symbol);
  const isSymbol =
    /^\.?[A-Za-z_]\w*(?:(?:\.|::)\w+)*!?$/.test(symbol) &&
    (symbol !== code || /\w(?:\.|::|_)\w|[a-z][A-Z]|!$/.test(symbol));
  if (
    !isSymbol ||
    isFileName ||
    // Code calls such a method on a value, without the name of its class.
    symbol.startsWith('String.') ||
    (/^[a-z]+[_-]?case$|^[A-Z_]+$/i.test(symbol) && /case$|^[A-Z_]+$/.test(symbol.replace('Case', 'case')))
  )
    return undefined;
  // "Use `a`, not `b`" may be about what to call things.
  if (/\bnam(?:e|es|ed|ing)\b|命名|名前/i.test([rule.text, rule.block.headings.at(-1)?.source].join(' ')))
    return undefined;
  const regex = `^(?!\\s*(//|#|\\*)).*${symbol.startsWith('.') ? '' : '(?<!\\w)'}${escapeRegExp(symbol)}${symbol === code ? '(?!\\w)' : '\\('}`;
  const use = `${symbol.startsWith('.') ? 'value' : ''}${symbol}(a)`;
  const others = rule.sentences.flatMap((sentence) => sentence.code).filter((other) => other !== code);
  if (others.some((other) => new RegExp(regex, 'mu').test(other))) return undefined;
  return {
    ...base,
    matcher: { regex },
    pass: `// not ${use}`,
    fail: use,
    needs: /print|log|puts/i.test(symbol) ? ['logging'] : /^(?:assert|expect|to[A-Z])/.test(symbol) ? ['tests'] : [],
  };
}
