import { posix } from 'node:path';
import picomatch from 'picomatch';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { parseJsonWithComments } from '../text/json-with-comments.js';

export interface Style {
  indent?: 'tabs' | 'spaces';
  indentSize?: number;
  quotes?: 'single' | 'double';
  semicolons?: boolean;
  lineLength?: number;
}

export interface FormatterConfig {
  /** The names of its config files. */
  file: RegExp;
  extensions: string;
  /** These hold where neither the config nor, for a formatter that reads it, `.editorconfig` says otherwise. */
  defaults: Style;
  /**
   * Returns the style that a config sets for a path from its folder, or null if that cannot be told. Returns undefined
   * if the file does not configure this formatter.
   */
  read(name: string, text: string): ((path: string) => Style) | null | undefined;
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Configs have any shape, and each value is checked on use.
type Fields = Record<string, any>;

export const SCRIPTS = 'js jsx mjs cjs ts tsx mts cts';

export const FORMATTERS: FormatterConfig[] = [
  {
    file: /^\.prettierrc|^prettier\.config\.|^package\.json$|^\.oxfmtrc\.jsonc?$/,
    extensions: `${SCRIPTS} vue svelte css scss json yaml yml html md`,
    defaults: { indent: 'spaces', indentSize: 2, quotes: 'double', semicolons: true },
    read(name, text) {
      const config: unknown = name === 'package.json' ? fieldsIn(name, text).prettier : fieldsIn(name, text);
      if (config === undefined) return undefined;
      if (typeof config !== 'object' || config === null) return null;
      const { overrides = [], ...own } = config as Fields;
      return (path) => {
        const matching = overrides.filter(
          (one: Fields) => matches(path, one.files) && !matches(path, one.excludeFiles),
        );
        const options = Object.assign({}, own, ...matching.map((one: Fields) => one.options));
        return {
          indent: choice(options.useTabs, 'tabs', 'spaces'),
          indentSize: options.tabWidth,
          quotes: choice(options.singleQuote, 'single', 'double'),
          semicolons: options.semi,
          lineLength: options.printWidth,
        };
      };
    },
  },
  {
    file: /^biome\.jsonc?$/,
    extensions: SCRIPTS,
    defaults: { indent: 'tabs', quotes: 'double', semicolons: true },
    read(name, text) {
      const config = fieldsIn(name, text);
      if (config.formatter?.enabled === false || config.javascript?.formatter?.enabled === false) return undefined;
      if (config.extends || config.overrides?.some((one: Fields) => one.formatter ?? one.javascript?.formatter))
        return null;
      const options = { ...config.formatter, ...config.javascript?.formatter };
      return () => ({
        indent: options.indentStyle && `${options.indentStyle}s`,
        indentSize: options.indentWidth,
        quotes: options.quoteStyle,
        semicolons: options.semicolons && options.semicolons === 'always',
        lineLength: options.lineWidth,
      });
    },
  },
  {
    file: /^\.?ruff\.toml$|^pyproject\.toml$/,
    extensions: 'py',
    defaults: {},
    read(name, text) {
      const config = name === 'pyproject.toml' ? fieldsIn(name, text).tool?.ruff : fieldsIn(name, text);
      const { 'indent-style': indent, 'quote-style': quotes } = config?.format ?? {};
      return (
        config &&
        (() => ({
          indent: indent && `${indent}s`,
          indentSize: config['indent-width'],
          quotes: quotes === 'preserve' ? undefined : quotes,
          lineLength: config['line-length'],
        }))
      );
    },
  },
  {
    file: /^pyproject\.toml$/,
    extensions: 'py',
    defaults: { indent: 'spaces', indentSize: 4, lineLength: 88 },
    read(name, text) {
      const config = fieldsIn(name, text).tool?.black;
      return config && (() => ({ lineLength: config['line-length'] ?? config.line_length }));
    },
  },
  {
    file: /^\.?rustfmt\.toml$/,
    extensions: 'rs',
    defaults: { indent: 'spaces', indentSize: 4, lineLength: 100 },
    read(name, text) {
      const { hard_tabs: hasTabs, tab_spaces: indentSize, max_width: lineLength } = fieldsIn(name, text);
      return () => ({ indent: choice(hasTabs, 'tabs', 'spaces'), indentSize, lineLength });
    },
  },
  {
    file: /^[._]clang-format$/,
    extensions: 'c h cc cpp hpp',
    defaults: {},
    read(name, text) {
      const { UseTab: tabs, IndentWidth: indentSize, ColumnLimit: limit } = fieldsIn(name, text);
      const indent = tabs === undefined ? undefined : tabs === 'Never' || tabs === false ? 'spaces' : 'tabs';
      return () => ({ indent, indentSize, lineLength: limit || undefined });
    },
  },
];

/** A formatter refuses a config with a value of the wrong kind, such as an empty line length. */
export function isValidStyle({ indent = 'tabs', quotes = 'single', semicolons = true, ...sizes }: Style): boolean {
  return (
    ['tabs', 'spaces'].includes(indent) &&
    ['single', 'double'].includes(quotes) &&
    typeof semicolons === 'boolean' &&
    Object.values(sizes).every((size) => size === undefined || (Number.isInteger(size) && size > 0))
  );
}

/** Throws if the config cannot be read. */
function fieldsIn(name: string, text: string): Fields {
  if (name.endsWith('.toml')) return parseToml(text);
  if (/\.[cm]?[jt]s$/.test(name)) return literalIn(text);
  const isJson = name.includes('.json') || /^\s*[{/]/.test(text);
  return (isJson ? parseJsonWithComments(text) : parseYaml(text, { logLevel: 'error' })) ?? {};
}

/** A config in JavaScript is never run. One that only exports an object literal is also valid YAML. */
function literalIn(code: string): Fields {
  const bare = code.replace(/^\s*\/\*[^]*?\*\/|(?:^|\s)\/\/.*/gm, '');
  const literal = /(?:=|export default)\s*(\{[^]*\})/.exec(bare)?.[1];
  if (literal === undefined || literal.includes('...')) throw new SyntaxError('The config is computed.');
  return parseYaml(literal.replace(/(\w):(?=\S)/g, '$1: ').replace(/\s+/g, ' '), { logLevel: 'error' });
}

function choice<const T>(flag: unknown, ifTrue: T, ifFalse: T): T | undefined {
  return typeof flag === 'boolean' ? (flag ? ifTrue : ifFalse) : undefined;
}

function matches(path: string, globs: string | string[] = []): boolean {
  return [globs]
    .flat()
    .some((glob) => picomatch.isMatch(glob.includes('/') ? path : posix.basename(path), glob, { dot: true }));
}
