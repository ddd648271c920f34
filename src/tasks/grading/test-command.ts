import { UserError } from '../../errors.js';
import type { Task } from '../types.js';

export interface TestCommand {
  command: string;
  /** These scripts of the root package.json had to be given a report file, or another reporter. */
  rewrittenScripts: Record<string, string>;
  /** The command may run these scripts, some of which may not exist. */
  scriptNames: string[];
  /** These are the words of the command and its scripts. A file that one of them names counts as test configuration. */
  words: string[];
  /** These paths start at the repo root. */
  reports: string[];
}

/** This variable holds the repo root while tests run, so that a report is found even if the command changes folder. */
export const ROOT_VARIABLE = 'BENCH_ROOT';

const RUNNERS: { call: RegExp; flags(report: string): string }[] = [
  { call: callOf('jest(?:\\.js)?|react-scripts test'), flags: (report) => `--json --outputFile=${report}` },
  { call: callOf('vitest(?:\\.mjs)?(?: run)?'), flags: (report) => `--reporter=json --outputFile.json=${report}` },
  { call: callOf('py\\.?test'), flags: (report) => `--junitxml=${report}` },
  {
    call: callOf('(?:node|tsx) (?:[^;&|\\n]*? )?--test'),
    flags: (report) => `--test-reporter=tap --test-reporter-destination=${report}`,
  },
];

export function testCommandOf(task: Task, scripts: Record<string, string>): TestCommand {
  const scriptNames = reachableScripts(task.testCommand, scripts);
  const used = Object.entries(scripts).filter(([name]) => scriptNames.includes(name));
  const words = [task.testCommand, ...used.map(([, script]) => script)].flatMap(wordsOf);
  if (task.report) {
    const changed = used.filter(([, script]) => withTap(script) !== script);
    const rewrittenScripts = Object.fromEntries(changed.map(([name, script]) => [name, withTap(script)]));
    return { command: withTap(task.testCommand), rewrittenScripts, scriptNames, words, reports: [task.report] };
  }

  const reports: string[] = [];
  const withReports = (script: string): string =>
    RUNNERS.reduce(
      (text, { call, flags }) =>
        text.replace(call, (found) => {
          reports.push(`.test-report-${reports.length}`);
          return `${found} ${flags(`"$${ROOT_VARIABLE}/${reports.at(-1)}"`)}`;
        }),
      script.replace(/ --test-reporter(?:-destination)?[= ]\S+/g, ''),
    );
  const command = withReports(task.testCommand);
  const rewrittenScripts = Object.fromEntries(used.map(([name, script]) => [name, withReports(script)]));
  if (reports.length > 0) return { command, rewrittenScripts, scriptNames, words, reports };
  throw new UserError(
    `"${task.testCommand}" does not run jest, vitest, node --test or pytest, so its report cannot be worked out.`,
    'Have it write JUnit, Jest JSON or TAP to a file, and name that file in success_criteria.report.',
    { file: task.file },
  );
}

/** Node's JUnit reporter leaves out the failure of a test that has subtests. A report's format is told from its content. */
function withTap(script: string): string {
  return script.replace(/(?<=--test-reporter[= ])(['"]?)junit\1(?![\w./-])/g, 'tap');
}

function callOf(program: string): RegExp {
  return new RegExp(`(?<=^|[\\s;&|(/])(?<!npm run )(?:${program})(?=$|[\\s;&|)])`, 'g');
}

function reachableScripts(command: string, scripts: Record<string, string>): string[] {
  const names = new Set<string>();
  const follow = (text: string): void => {
    if (!/\b(?:p?npm|yarn|bun|run-[sp]|turbo|lerna|nx|node --run)\b/.test(text)) return;
    for (const word of wordsOf(text).map((word) => (word === 't' ? 'test' : word))) {
      if (word !== 'test' && !Object.hasOwn(scripts, word)) continue;
      for (const name of [`pre${word}`, word, `post${word}`].filter((name) => !names.has(name))) {
        names.add(name);
        follow(scripts[name] ?? '');
      }
    }
  };
  follow(command);
  return [...names];
}

/** Splits more finely than a shell does, so that `--config=a.js` and `sh -c "node b.js"` yield their file names too. */
function wordsOf(command: string): string[] {
  return command.split(/[\s;&|()<>='"]+/).map((word) => word.replace(/^\.\//, ''));
}
