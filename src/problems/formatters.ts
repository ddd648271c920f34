import { posix } from 'node:path';
import type { Cache, Props } from 'editorconfig';
import type { Inventory } from '../instructions/inventory.js';
import { isListed } from '../shell/words.js';
import { type FormatterConfig, FORMATTERS, isValidStyle, type Style } from './formatter-configs.js';
import { foldersOf } from './path-index.js';

/** A style, and the config file that it comes from. */
export interface Setting {
  style: Style;
  source: string;
}

/**
 * Returns the settings for a file: a list for each formatter that covers it, in which the first that has a value
 * decides. It is undefined if one of their configs cannot be read.
 */
export type Formatters = (path: string) => Setting[][] | undefined;

interface Config {
  source: string;
  styleOf: ((path: string) => Style) | null;
}

export async function readFormatters(repo: Inventory): Promise<Formatters> {
  const editorConfigOf = await readEditorConfigs(repo);
  const formatters = await Promise.all(
    FORMATTERS.map(async (one) => ({ ...one, configs: await configsOf(one, repo) })),
  );
  return (path) => {
    try {
      const shared = editorConfigOf(path);
      const lists: Setting[][] = [];
      for (const { extensions, configs, defaults } of formatters) {
        const folder =
          isListed(posix.extname(path).slice(1), extensions) && foldersOf(path).find((at) => configs.has(at));
        if (!folder) continue;
        const { source, styleOf } = configs.get(folder)!;
        if (!styleOf) return undefined;
        const style = styleOf(posix.relative(`/${folder}`, `/${path}`));
        if (!isValidStyle(style)) return undefined;
        lists.push([{ source, style }, ...shared, { source, style: defaults }]);
      }
      return lists.length > 0 ? lists : [shared];
    } catch {
      // A malformed config proves nothing about the rules.
      return undefined;
    }
  };
}

async function configsOf(formatter: FormatterConfig, repo: Inventory): Promise<Map<string, Config>> {
  const configs = new Map<string, Config>();
  for (const [source, text] of await repo.filesNamed(formatter.file)) {
    let styleOf: Config['styleOf'] | undefined = null;
    try {
      styleOf = formatter.read(posix.basename(source), text);
    } catch {
      // It stays null, which says that the style is unknown.
    }
    if (styleOf !== undefined) configs.set(posix.dirname(source), { source, styleOf });
  }
  return configs;
}

async function readEditorConfigs(repo: Inventory): Promise<(path: string) => Setting[]> {
  const texts = await repo.filesNamed(/^\.editorconfig$/);
  if (texts.size === 0) return () => [];
  const { parseFromFilesSync } = await import('editorconfig');
  const cache: Cache = new Map();
  return (path) => {
    const sources = foldersOf(path)
      .map((folder) => posix.join(folder, '.editorconfig'))
      .filter((one) => texts.has(one));
    const files = sources.map((source) => ({ name: `/repo/${source}`, contents: Buffer.from(texts.get(source)!) }));
    return sources
      .slice(0, 1)
      .map((source) => ({ source, style: styleOf(parseFromFilesSync(`/repo/${path}`, files, { cache })) }));
  };
}

function styleOf({ indent_style: indent, indent_size: size, max_line_length: length }: Props): Style {
  return {
    indent: indent === 'tab' ? 'tabs' : indent === 'space' ? 'spaces' : undefined,
    indentSize: typeof size === 'number' ? size : undefined,
    lineLength: typeof length === 'number' ? length : undefined,
  };
}
