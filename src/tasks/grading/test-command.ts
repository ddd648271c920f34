import { dirname, join } from 'node:path';
import { UserError } from '../../errors.js';
import type { Task } from '../types.js';
import type { PackageScripts } from './package-scripts.js';
import { RUNNER_NAMES, RUNNERS } from './runners.js';

export interface TestCommand {
  command: string;
  /** These scripts had to be given a report file, or another reporter. */
  rewrittenScripts: PackageScripts;
  /** The command may run these scripts, some of which may not exist. */
  scriptNames: string[];
  /** These are the words of the command and its scripts. A file that one of them names counts as test configuration. */
  words: string[];
  /** These paths start at the repo root. */
  reports: string[];
  /** Files that match these patterns of `find` are reports too. */
  reportPatterns: string[];
}

/** This variable holds the repo root while tests run, so that a report is found even if the command changes folder. */
export const ROOT_VARIABLE = 'BENCH_ROOT';

export function testCommandOf(task: Task, packages: PackageScripts): TestCommand {
  const scriptNames = reachableScripts(task.testCommand, Object.values(packages));
  const used = Object.entries(packages).flatMap(([manifest, scripts]) =>
    Object.entries(scripts).flatMap(([name, text]) => (scriptNames.includes(name) ? { manifest, name, text } : [])),
  );
  const words = [
    ...wordsOf(task.testCommand),
    ...used.flatMap(({ manifest, text }) => wordsOf(text).map((word) => join(dirname(manifest), word))),
  ];

  const reports = task.report ? [task.report] : [];
  const reportPatterns: string[] = [];
  const withReports = (script: string): string =>
    RUNNERS.reduce(
      (text, { call, flags, unwanted, writes = [] }) =>
        (unwanted ? text.replace(unwanted, '') : text).replace(call, (found) => {
          reports.push(`.test-report-${reports.length}`);
          reportPatterns.push(...writes);
          return `${found} ${flags(`"$${ROOT_VARIABLE}/${reports.at(-1)}"`)}`;
        }),
      script,
    );
  const rewrite = task.report ? withTap : withReports;
  const command = rewrite(task.testCommand);
  const rewrittenScripts: PackageScripts = {};
  for (const { manifest, name, text } of used) {
    const rewritten = rewrite(text);
    if (rewritten !== text) (rewrittenScripts[manifest] ??= {})[name] = rewritten;
  }
  if (reports.length > 0) return { command, rewrittenScripts, scriptNames, words, reports, reportPatterns };
  throw new UserError(
    `"${task.testCommand}" does not run ${RUNNER_NAMES}, so its report cannot be worked out.`,
    'Have it write JUnit, Jest JSON or TAP to a file, and name that file in success_criteria.report.',
    { file: task.file },
  );
}

/** Node's JUnit reporter leaves out the failure of a test that has subtests. A report's format is told from its content. */
function withTap(script: string): string {
  return script.replace(/(?<=--test-reporter[= ])(['"]?)junit\1(?![\w./-])/g, 'tap');
}

/** A name is followed into every package, because a package manager has many ways to choose among them. */
function reachableScripts(command: string, packages: Record<string, string>[]): string[] {
  const names = new Set<string>();
  const scriptsNamed = (name: string): string[] =>
    packages.flatMap((scripts) => (Object.hasOwn(scripts, name) ? scripts[name]! : []));
  const follow = (text: string): void => {
    if (!/\b(?:p?npm|yarn|bun|run-[sp]|turbo|lerna|nx|node --run)\b/.test(text)) return;
    for (const word of wordsOf(text).map((word) => (word === 't' ? 'test' : word))) {
      if (word !== 'test' && scriptsNamed(word).length === 0) continue;
      for (const name of [`pre${word}`, word, `post${word}`].filter((name) => !names.has(name))) {
        names.add(name);
        scriptsNamed(name).forEach(follow);
      }
    }
  };
  follow(command);
  return [...names];
}

/** Splits more finely than a shell does, so that `--config=a.js` and `sh -c "node b.js"` yield their file names too. */
export function wordsOf(command: string): string[] {
  return command.split(/[\s;&|()<>='"]+/).map((word) => word.replace(/^\.\/|\/$/g, ''));
}
