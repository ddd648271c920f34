import { posix } from 'node:path';
import type { Inventory } from '../instructions/inventory.js';
import { passagesOf, type Passage } from '../instructions/passages.js';
import { codeIn, spelledOut } from '../instructions/sentences.js';
import { isCommand } from '../instructions/shell-lines.js';
import type { Skill } from '../instructions/skills.js';
import { listedTask } from '../instructions/task-lists.js';
import type { InstructionFile } from '../instructions/types.js';
import { forbids } from '../instructions/wording/languages.js';
import { parseShell } from '../shell/parse.js';
import { likenessOf } from '../shell/same-command.js';
import { showWords } from '../shell/words.js';
import { groupBy } from '../text/group-by.js';
import { choreOf, type ChoreName } from './tables/tools.js';
import { WAIVER } from './tables/words.js';

/** Facts are what the rest of the instructions, and the repo, say about any one rule. */
export interface Facts {
  repo: Inventory;
  /** The instructions recommend these commands. */
  recommended: string[];
  byChore: Map<ChoreName | undefined, string[]>;
  /** These sentences lift a duty or a ban. Each is listed under every code span that it holds. */
  waivers: Map<string, { passage: Passage; text: string }[]>;
  /** These are package scripts and make targets, with what they run. */
  tasks: { name: string; body: string }[];
  /** These top folders hold packages of their own. */
  packageFolders: string[];
  skills: Skill[];
}

export async function gatherFacts(files: readonly InstructionFile[], repo: Inventory, skills: Skill[]): Promise<Facts> {
  const passages = files.flatMap(passagesOf);
  const recommended = [...new Set(passages.flatMap(recommendedIn).flatMap(plainCommands))];
  const waivers = passages.flatMap((passage) =>
    passage.sentences
      .filter(({ prose }) => WAIVER.test(prose))
      .flatMap((sentence) => sentence.code.map((code) => ({ code, passage, text: spelledOut(sentence) }))),
  );
  const manifests = repo.paths.filter((path) => /\/(?:package\.json|Cargo\.toml|go\.mod|pyproject\.toml)$/.test(path));
  return {
    repo,
    skills,
    recommended,
    byChore: groupBy(recommended, (command) => choreOf(wordsOf(command))?.name),
    waivers: groupBy(waivers, ({ code }) => code),
    tasks: await tasksOf(repo),
    packageFolders: [...new Set(manifests.map((path) => path.split('/')[0]!))],
  };
}

/** Lists the command lines that a passage names, in its sentences or its fence. */
export function commandsIn({ block, sentences, commands }: Passage): string[] {
  const task = listedTask(block);
  if (task) return [task.command];
  const spans = sentences.flatMap((sentence) => codeIn(sentence, sentence.prose));
  return [...spans.filter(isCommand), ...commands.map(({ command }) => command)];
}

/** Lists the simple commands of a line, without placeholders and without what makes no difference to their job. */
export function plainCommands(line: string): string[] {
  const known = line.replace(/ (?:<|\[|\{|\.\.\.|…|path\/to).*/, '');
  return parseShell(known).commands.flatMap(({ words, pipedFrom }) => {
    const kept = words.filter((word, at) =>
      at === 0 ? word !== 'npx' : !/^(?:-v+|-q|--verbose|\.|(?:src|tests?)\/?)$/.test(word) || isTask(words, at),
    );
    return pipedFrom || words[0] === 'cd' || kept.length === 0 ? [] : showWords(kept);
  });
}

export function wordsOf(command: string): string[] {
  return parseShell(command).commands[0]?.words ?? [command];
}

/** Tells whether a check that names the first command would match the second. */
export function matches(wanted: string, actual: string): boolean {
  const [first] = parseShell(wanted).commands;
  return first !== undefined && likenessOf(first, parseShell(actual).commands[0]) === 'yes';
}

/** Turns a path or glob of the repo into a gitignore pattern. Any other text gives undefined. */
export function globOf(text: string, folder: string, repo: Inventory): string | undefined {
  if (!/^[\w.*/@-]+$/.test(text) || text.includes('..') || !/[\w]/.test(text)) return undefined;
  const path = text.replace(/^\.?\//, '');
  const isPath = repo.has(path) || repo.ignores(path) || /\*|\/$|^\.env|[.-]lock\b/.test(path);
  if (!isPath) return undefined;
  // Rules often leave out the first folders of a path, but a name that is there as written means only that one.
  const isAsWritten = repo.paths.some((one) => `${one}/`.startsWith(posix.join(folder, path, '/')));
  return isAsWritten && path.includes('/') ? `/${folder}${path}` : `${folder}**/${path}`;
}

/** In `go test` and `make test`, the word is no folder. */
function isTask(words: readonly string[], at: number): boolean {
  return /^tests?$/.test(words[at]!) && !/^(?:pytest|mypy|check|format|black)$/.test(words[at - 1]!);
}

function recommendedIn(passage: Passage): string[] {
  if (passage.setting === 'forbidden') return [];
  const discouraged = [
    ...passage.commands.flatMap(({ command, discouraged }) => (discouraged ? command : [])),
    ...passage.sentences.flatMap(({ prose, code }) => {
      const warning = forbids(prose)
        ? prose.split(/\b(?:use|run) (?=`\d+` instead)|[;—] | - /i)[0]
        : /\b(?:not|never|instead of|rather than)\b.*/i.exec(prose)?.[0];
      return code.filter((_, index) => warning?.includes(`\`${index}\``));
    }),
  ];
  return commandsIn(passage).filter((command) => !discouraged.includes(command));
}

async function tasksOf(repo: Inventory): Promise<Facts['tasks']> {
  const [manifests, makefiles] = await Promise.all([
    repo.textsOf(/^package\.json$/),
    repo.textsOf(/^(?:makefile|justfile)$/i),
  ]);
  const scripts = manifests.flatMap((text) => [
    ...(/"scripts"\s*:\s*\{[^]*?"\s*\}/.exec(text)?.[0] ?? '').matchAll(/"([\w:-]+)"\s*:\s*"((?:[^"\\]|\\.)*)"/g),
  ]);
  const targets = makefiles.flatMap((text) => [...text.matchAll(/^(\w[\w-]*):(?!=)(.*(?:\n[ \t].*)*)/gm)]);
  return [...scripts, ...targets].map(([, name, body]) => ({ name: name!, body: body!.replace(/#.*/g, '').trim() }));
}

/** Returns the one command that a script or target of this name stands for. */
export function bodiesOf(task: string | undefined, { tasks }: Facts): string[] {
  const simple = tasks.filter(({ name, body }) => name === task && /^\w[^&;$\n]*$/.test(body));
  return simple.flatMap(({ body }) => plainCommands(body));
}

/** Lists the recommended commands that run several checks at once. */
export function umbrellas({ byChore }: Facts): string[] {
  return (byChore.get(undefined) ?? []).filter((command) =>
    /\b(?:checks?|ci|verify|validate|pre-?commit|preflight|prek|all|qa)(?::all|\.sh)?(?: run.*)?$/.test(command),
  );
}
