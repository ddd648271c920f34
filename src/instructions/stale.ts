import { posix } from 'node:path';
import type { Inventory } from './inventory.js';
import type { Passage } from './passages.js';
import { codeIn } from './sentences.js';
import { isCommand } from './shell-lines.js';
import { forbids } from './wording/languages.js';

export interface StaleName {
  kind: 'command' | 'path';
  name: string;
}

interface TaskRunner {
  /** Captures the task's name. */
  call: RegExp;
  file: RegExp;
  defines(text: string, task: string): boolean;
}

/**
 * These are not scripts: they are the package manager's own commands, or programs that it finds among the dependencies.
 */
const BUILT_IN =
  'install|i|ci|add|remove|rm|uninstall|update|up|upgrade|exec|dlx|x|run|create|init|link|unlink|list|ls|why|outdated|audit|publish|pack|patch|patch-commit|prune|rebuild|store|config|set|info|view|version|workspaces?|dedupe|import|fetch|deploy|env|setup|approve-builds|cache|node|tsc|changeset|playwright';
const TASK = '([a-zA-Z][\\w:.-]*)(?= |$)';
const inPackageJson = (text: string, task: string): boolean =>
  text.includes(`"${task}"`) || text.includes(`/${task}"`) || text.includes(`"@${task}/`);

const TASK_RUNNERS: TaskRunner[] = [
  {
    call: new RegExp(`^(?:npm|pnpm|yarn|bun) run (?!\\S+\\.[cm]?[jt]sx?\\b)${TASK}`),
    file: /^package\.json$/,
    defines: inPackageJson,
  },
  {
    call: new RegExp(`^(?:pnpm|yarn) (?!(?:${BUILT_IN})(?: |$))${TASK}`),
    file: /^package\.json$/,
    defines: inPackageJson,
  },
  { call: /^npm (test)(?= |$)/, file: /^package\.json$/, defines: inPackageJson },
  {
    call: new RegExp(`^make ${TASK}`),
    file: /^(?:GNU)?makefile|\.mk$|^CMakeLists\.txt$/i,
    // Pattern rules, computed names and generated makefiles can define anything.
    defines: (text, task) =>
      hasTarget(text, task) || /^[\w-]*%[\w-]*:|^[\w-]*\$[({][^=\n]*:(?!=)|^cmake_minimum/m.test(text),
  },
  { call: new RegExp(`^just ${TASK}`), file: /justfile$|\.just$/i, defines: (text, task) => hasTarget(text, task) },
];

/** Finds the commands and paths that a rule names but the repo lacks. Doubtful cases are not reported. */
export async function staleNameFinder(repo: Inventory): Promise<(rule: Passage) => StaleName[]> {
  const runners = await Promise.all(
    TASK_RUNNERS.map(async (runner) => ({ ...runner, texts: await repo.textsOf(runner.file) })),
  );

  const lacksPath = (path: string, from: string): boolean =>
    ![path, posix.join(from, path)].some((at) => at.startsWith('..') || repo.has(at) || repo.ignores(at));
  const lacksCommand = (command: string, from: string): boolean =>
    command.split(/ (?:&&|\|\|?|;) /).some((step) => {
      const bare = step.replace(/^(?:[A-Z_\d]+=\S* )+/, '');
      const script = /^(?:(?:ba)?sh |python3? |node )?((?:\.\/|scripts\/|bin\/)[\w./-]+)(?= |$)/.exec(bare)?.[1];
      if (script) return !/^\.\/(?:\.|target|build|dist|out)/.test(script) && lacksPath(script, from);
      return runners.some(({ call, texts, defines }) => {
        const task = call.exec(bare)?.[1];
        return task !== undefined && !texts.some((text) => defines(text, task));
      });
    });

  return (rule) => {
    const from = posix.dirname(rule.file);
    // What a rule forbids, or gives as an example, need not exist.
    const spans =
      rule.setting === 'forbidden'
        ? []
        : rule.sentences
            .filter(({ prose }) => !forbids(prose))
            .flatMap((one) => codeIn(one, one.prose.split(EXAMPLE)[0]!));
    const commands = [
      ...spans.filter(isCommand),
      ...rule.commands.filter((line) => !line.discouraged).map((line) => line.command),
    ];
    const links = [...rule.text.matchAll(/\]\(([\w./-]+\.\w+)(?:#[^()\s]*)?\)/g)].map(([, target]) => target!);
    const paths = [...spans.filter((span) => !isCommand(span) && isPath(span, repo)), ...links];
    return [
      ...[...new Set(commands)]
        .filter((name) => lacksCommand(name, from))
        .map((name) => ({ kind: 'command' as const, name })),
      ...[...new Set(paths)].filter((name) => lacksPath(name, from)).map((name) => ({ kind: 'path' as const, name })),
    ];
  };
}

const EXAMPLE = /\be\.g\.|\bfor example\b|\bsuch as\b|\blike\b|\bcreate\b|\binstead of\b|\bnot\b|例/i;

/**
 * `a/b` could also be a branch, a package or a lint rule. So a path needs an extension, a final slash or a known first
 * folder.
 */
function isPath(span: string, repo: Inventory): boolean {
  if (/^[A-Z_]{4,}\.md$/.test(span)) return true;
  if (
    !/^(?:\.\/)?[\p{L}\p{N}_.-]+\/[\p{L}\p{N}_./ -]*$/u.test(span) ||
    /\.\.|path\/to|\b(?:foo|bar|my|your|example|xxx|name)\b|^\w+\.(?:com|org|io|dev|net)\//i.test(span)
  )
    return false;
  if (/^(?:feat|feature|fix|bugfix|hotfix|chore|release|origin|node_modules|dist|build|target|\.git)\//.test(span))
    return false;
  return (
    /\.[a-z]{1,5}$|\/$/.test(span) ||
    (/^(?:src|lib|docs|tests?|packages|apps|scripts)\//.test(span) && repo.has(span.split('/')[0]!))
  );
}

function hasTarget(text: string, task: string): boolean {
  return text.split('\n').some(
    (line) =>
      /^\S.*:/.test(line) &&
      line
        .split(':')[0]!
        .split(/[\s@]+/)
        .includes(task),
  );
}
