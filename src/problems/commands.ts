import { posix } from 'node:path';
import { isCommand } from '../instructions/shell-lines.js';
import { listedTask } from '../instructions/task-lists.js';
import { hasOption, type Invocation, invocationOf } from '../shell/invocation.js';
import { parseShell } from '../shell/parse.js';
import { isListed } from '../shell/words.js';
import { listed } from '../text/clip.js';
import { nearMiss } from '../text/nearest.js';
import { isDoubtfulBlock, isPlaceholder } from './doubt.js';
import { foldersOf, type PathIndex, withoutDots } from './path-index.js';
import { pathFix } from './paths.js';
import type { Package, TaskFile } from './tasks.js';
import type { Document, Found, Repo } from './types.js';

type Missing = Pick<Found, 'text' | 'fix'>;

const TASK_NAME = /^[a-z][\w:./-]*\w$|^[a-z]$/i;
const SCRIPT_FILE = /\.(?:sh|bash|py|[cm]?[jt]s|rb|ps1)$/;
/** pnpm, Yarn and Bun also run the programs of dependencies, whose names cannot be known. These are surely scripts. */
const USUAL_SCRIPT =
  /:|^(?:test|lint|build|dev|start|format|fmt|check|type-?check|clean|e2e|coverage|verify|preview)(?:-|$)/;
const EVERYDAY_TASK = /^(?:build|test|lint|dev|start|format|clean|install)$/;
const CHOOSES_PACKAGE = '--filter -w --workspace';
const CHOOSES_FOLDER = '--prefix -C --dir --cwd --directory';

export function commandProblems(document: Document, repo: Repo): Found[] {
  const listedTasks = document.blocks.flatMap((block) => {
    const text = listedTask(block)?.command;
    return text === undefined ? [] : [{ text, line: block.line, block, isDoubtful: isDoubtfulBlock(block) }];
  });
  const commands = document.mentions.filter(
    ({ form, text }) => form === 'line' || (form === 'span' && isCommand(text)),
  );
  return [...commands, ...listedTasks]
    .filter(({ isDoubtful, block }) => !isDoubtful && !startsElsewhere(block))
    .flatMap(({ text, line }): Found[] => {
      // The shell would read a placeholder such as `<name>` as a redirection.
      const missing = parseShell(text.replace(/<([\w-][^<>]*)>/g, '$$_'))
        .commands.map(({ words, folder }) => missingIn(invocationOf(words), folder, { document, repo }))
        .find(Boolean);
      return missing ? [{ line, kind: 'command', name: text, ...missing }] : [];
    });
}

const elsewhere = new WeakMap<object, boolean>();

/** After these commands, a code block goes on in another project. */
function startsElsewhere(block: { source: string }): boolean {
  if (!elsewhere.has(block)) {
    elsewhere.set(
      block,
      /\bgit clone |\bcd (?:[~/$<]|\.\.\/)|\b(?:npm|pnpm|yarn|bun) (?:create|init)\b|\bmkdir |\bssh /.test(
        block.source,
      ),
    );
  }
  return elsewhere.get(block)!;
}

interface Context {
  document: Document;
  repo: Repo;
}

function missingIn(invocation: Invocation, folder: string, context: Context): Missing | undefined {
  const { name, words, inner, program } = invocation;
  const { document, repo } = context;
  if (words[0]?.includes('/') || SCRIPT_FILE.test(words[0] ?? '')) return missingScript(words[0]!, folder, context);
  if (inner)
    return hasOption(invocation, program?.moduleOption) || /^(?:docker|podman)/.test(name)
      ? undefined
      : missingIn(invocationOf(inner), folder, context);
  // A skill often comes from elsewhere, and then it speaks of projects in general.
  if (document.isSkill || hasOption(invocation, '--if-present -f --file --justfile')) return undefined;
  if (document.mayBeBorrowed && EVERYDAY_TASK.test(invocation.operands[0]?.text ?? '')) return undefined;
  const chosen = invocation.options.find((option) => isListed(option.name, CHOOSES_FOLDER))?.value ?? '.';
  const place = { folder: posix.join(folder, chosen), from: foldersOf(document.file.path) };
  if (isListed(name, 'npm pnpm yarn bun')) return missingPackageScript(invocation, place, repo);
  if (name !== 'make' && name !== 'just') return undefined;
  // An ignored makefile is generated or personal, so a checkout cannot show its targets.
  if (
    name === 'make' &&
    place.from.some((at) => repo.paths.mayLieElsewhere(posix.join(place.folder, 'Makefile'), [at]))
  )
    return undefined;
  // Later words may be arguments, and `a::b` is a recipe of the module `a`.
  const task = invocation.operands.find(({ text, after }) => !text.includes('=') && !after)?.text.split('::')[0];
  const kind = name === 'make' ? { noun: 'target', file: 'Makefile' } : { noun: 'recipe', file: 'justfile' };
  return task === undefined ? undefined : missingTask(task, repo.tasks[name], kind);
}

function missingScript(script: string, folder: string, { document, repo: { paths } }: Context): Missing | undefined {
  const from = foldersOf(document.file.path);
  const path = posix.join(folder, script);
  const isScript =
    SCRIPT_FILE.test(script) || /^(?:\.\/)?(?:scripts?|hack|tools)\/|^\.\/(?:gradlew|mvnw)$/.test(script);
  if (!isScript || !/^[\w.][\w./-]*$/.test(script) || !/^[\w.]/.test(path) || isPlaceholder(path)) return undefined;
  if (!script.includes('/') && /^(?:script|app|main|test|index)\./.test(script)) return undefined;
  if (document.isSkill && !isOwnScript(withoutDots(script), document, paths)) return undefined;
  if (paths.has(script, from) || paths.has(path, from) || paths.mayLieElsewhere(path, from)) return undefined;
  return { text: `The repo has no such script: ${script}`, fix: pathFix(path, paths) };
}

/** Whether a skill means a script that comes with it, or one of this repo. */
function isOwnScript(script: string, { file, mayBeBorrowed }: Document, paths: PathIndex): boolean {
  if (!script.startsWith('scripts/')) return /^\.\w+\/skills\//.test(script);
  return !mayBeBorrowed || paths.isAt(posix.join(posix.dirname(file.path), 'scripts'));
}

function missingPackageScript(
  invocation: Invocation,
  { folder, from }: { folder: string; from: string[] },
  { tasks, paths }: Repo,
): Missing | undefined {
  const { name, words, program, operands, options } = invocation;
  const [first] = operands;
  if (program?.operands !== 'task' || !first || (first.after && !/^(?:-r|--recursive|-s|--silent)$/.test(first.after)))
    return undefined;
  const task = first.text;
  const saysRun = words.slice(0, first.position).some((word) => /^run(?:-script)?$/.test(word));
  const isSurelyScript =
    name === 'npm'
      ? saysRun
        ? task !== 'env'
        : task === 'test'
      : USUAL_SCRIPT.test(task) || (saysRun && name === 'pnpm');
  const mayBeProgram =
    name !== 'npm' &&
    tasks.packages.some(({ dependencies }) => dependencies.some((one) => posix.basename(one) === task));
  if (!isSurelyScript || mayBeProgram || paths.isAt(`node_modules/.bin/${task}`)) return undefined;

  const wanted =
    options.find((option) => isListed(option.name, CHOOSES_PACKAGE))?.value ??
    (words[1] === 'workspace' ? words[2] : undefined);
  const isChosen = (one: Package): boolean =>
    wanted === undefined
      ? folder !== '.' && from.some((at) => posix.join(at, folder) === one.folder)
      : one.name === wanted;
  const chosen = tasks.packages.filter(isChosen);
  // Yarn finds a script with a colon in its name in any workspace.
  const isNarrowed =
    chosen.length > 0 &&
    !(name === 'yarn' && task.includes(':')) &&
    !hasOption(invocation, '-r --recursive --workspaces') &&
    options.filter((option) => isListed(option.name, CHOOSES_PACKAGE)).length < 2;
  return missingTask(task, isNarrowed ? chosen : tasks.packages, { noun: 'script', file: 'package.json' });
}

/** A file may not say where its commands are run, so a task of any of these files will do. */
function missingTask(
  task: string,
  files: TaskFile[],
  { noun, file }: { noun: string; file: string },
): Missing | undefined {
  if (!TASK_NAME.test(task) || isPlaceholder(task) || /^(?:script|target|command|task|recipe)$/.test(task))
    return undefined;
  if (files.some(({ names, isOpen }) => isOpen || names.some((name) => defines(name, task)))) return undefined;
  if (files.length === 0)
    return { text: `The repo has no ${file}, so it has no ${noun} "${task}".`, fix: 'Delete the mention.' };
  const where = files.length === 1 ? `${files[0]!.path} has no` : `No ${file} has a`;
  const names = [...new Set(files.flatMap((one) => one.names))].filter((name) => TASK_NAME.test(name));
  const partsOf = (name: string): string[] => name.split(/[:_-]/);
  const related = names.filter((name) => partsOf(name).includes(task) || partsOf(task)[0] === name);
  const nearest = nearMiss(task, names);
  const others = nearest ? [nearest] : related;
  const fix =
    others.length > 0
      ? `Change it to ${others.length > 1 ? 'one of ' : ''}${listed(others)}, if that does the job.`
      : `Delete the mention, or add the ${noun}.`;
  return { text: `${where} ${noun} "${task}".`, fix };
}

/** A target of make may hold `%` or a variable, and then any text may stand there. */
function defines(name: string, task: string): boolean {
  const [start, ...rest] = name.split(/%|\$.*[)}]|\$.*/);
  return rest.length === 0 ? name === task : task.startsWith(start!) && task.endsWith(rest.at(-1)!);
}
