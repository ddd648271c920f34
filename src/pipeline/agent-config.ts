import { posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { follow } from '../instructions/links.js';
import { isAgentConfig, isInstructionPath } from '../instructions/names.js';
import { reachFiles } from '../instructions/reach.js';
import type { Tree } from '../instructions/tree.js';
import { invocationOf } from '../shell/invocation.js';
import { parseShell } from '../shell/parse.js';
import { decodeText } from '../text/decode.js';
import { parseJsonWithComments } from '../text/json-with-comments.js';

const DEFINES_HOOKS = /(?:^|\/)(?:settings\.json|hooks\.json|config\.toml|hooks\/[^/]+\.json)$/;
/** This matches `$CLAUDE_PROJECT_DIR/`, `$(git rev-parse --show-toplevel)/` and the like. */
const PROJECT_FOLDER = /^\$(?:\w+|\{[^}]*\}|\([^)]*\))\//;

/**
 * Lists the files and links that steer an agent besides its instruction files: skills, hooks, subagents and settings.
 * That includes those elsewhere in the repo that a link leads to, and the scripts that hooks start.
 */
export async function agentConfigPaths(tree: Tree): Promise<string[]> {
  const reached = await reachFiles(tree, (path) => path.includes('.') && isAgentConfig(path));
  const scripts: string[] = [];
  for (const file of reached.filter(({ path }) => DEFINES_HOOKS.test(path))) {
    scripts.push(...hookScripts(file.path, decodeText(await file.read())));
  }
  const paths = new Set(tree.paths.filter(isAgentConfig));
  for (const path of [...reached.map((file) => file.path), ...scripts]) {
    const at = await follow(tree, path);
    if (at.where === 'inside' && at.kind === 'file') for (const step of [at.path, ...at.links]) paths.add(step);
  }
  return tree.paths.filter((path) => paths.has(path) && !isInstructionPath(path));
}

function hookScripts(path: string, text: string): string[] {
  let settings: unknown;
  try {
    settings = path.endsWith('.toml') ? parseToml(text) : parseJsonWithComments(text);
  } catch {
    // The agent cannot read this file either, so it starts no script.
    return [];
  }
  const project = path.replace(/(?:^|(?<=\/))\.(?:claude|agents|codex|gemini|opencode|github)\/.*/, '');
  return commandsIn((settings as { hooks?: unknown } | null)?.hooks)
    .flatMap((line) => parseShell(line).commands)
    .map(({ words, folder }) => {
      const script = innermost(words)[0] ?? '';
      const fromProject = PROJECT_FOLDER.test(script) ? script : `${folder}/${script}`;
      return posix.join(project, fromProject.replace(PROJECT_FOLDER, ''));
    });
}

function commandsIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    typeof inner === 'string' && (key === 'command' || key === 'bash') ? [inner] : commandsIn(inner),
  );
}

function innermost(words: readonly string[]): readonly string[] {
  const { inner } = invocationOf(words);
  return inner ? innermost(inner) : words;
}
