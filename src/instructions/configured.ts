import { posix } from 'node:path';
import picomatch from 'picomatch';
import { parse as parseToml } from 'smol-toml';
import { messageOf } from '../errors.js';
import { decodeText } from '../text/decode.js';
import { parseJsonWithComments } from '../text/json-with-comments.js';
import { follow } from './links.js';
import { readFromDisk, type Tree } from './tree.js';

interface ConfigFile {
  path: string;
  parse(text: string): unknown;
  /** Settings that hold file names, which the agent looks for in every folder. */
  names?: string[];
  /** Settings that hold paths or globs, and the folder that they start from. */
  paths?: { settings: string[]; from: string };
}

const openCode = { parse: parseJsonWithComments, paths: { settings: ['instructions'], from: '.' } };

const CONFIG_FILES: ConfigFile[] = [
  { path: '.gemini/settings.json', parse: parseJsonWithComments, names: ['context.fileName', 'contextFileName'] },
  { path: 'opencode.json', ...openCode },
  { path: 'opencode.jsonc', ...openCode },
  { path: '.opencode/opencode.json', ...openCode },
  { path: '.opencode/opencode.jsonc', ...openCode },
  {
    path: '.codex/config.toml',
    parse: parseToml,
    names: ['project_doc_fallback_filenames'],
    paths: { settings: ['model_instructions_file'], from: '.codex' },
  },
];

/** The instruction files that the repo's own agent settings add to the usual names. */
export async function configuredPaths(tree: Tree, warn: (warning: string) => void): Promise<string[]> {
  const found: string[] = [];
  for (const { path, parse, names = [], paths } of CONFIG_FILES) {
    const at = await follow(tree, path);
    if (at.where === 'nowhere' || at.kind !== 'file') continue;
    const bytes = at.where === 'inside' ? await tree.read(at.path) : readFromDisk('', at.path);
    let config: unknown;
    try {
      config = parse(decodeText(bytes));
    } catch (error) {
      warn(`${path} cannot be parsed, so files that it names are not hidden: ${messageOf(error).split('\n')[0]}`);
    }
    for (const name of names.flatMap((setting) => stringsAt(config, setting))) {
      found.push(...tree.paths.filter((candidate) => `/${candidate}`.endsWith(`/${posix.normalize(name)}`)));
    }
    for (const entry of paths?.settings.flatMap((setting) => stringsAt(config, setting)) ?? []) {
      const glob = posix.join(paths!.from, entry);
      if (/^(?:[/~]|\w+:\/\/)/.test(entry) || glob.startsWith('../')) continue;
      const matches = picomatch(glob, { dot: true });
      found.push(...(tree.kindOf(glob) === 'file' ? [glob] : tree.paths.filter((candidate) => matches(candidate))));
    }
  }
  return found;
}

function stringsAt(config: unknown, setting: string): string[] {
  const value = setting.split('.').reduce((parent, key) => (parent as Record<string, unknown> | null)?.[key], config);
  return [value].flat().filter((item): item is string => typeof item === 'string' && item !== '');
}
