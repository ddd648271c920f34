import { execFileSync } from 'node:child_process';
import { stringify } from 'yaml';
import { cli } from '../support/cli.js';
import { git, tempFolder, writeFiles } from '../support/repo.js';
import { daysAgo, jsonLines } from './records.js';

export * from './records.js';

/** A repo whose rules and checks were committed this many days ago. */
export function auditedRepo(checks, files = {}, days = 20) {
  const root = tempFolder({ '.agents-bench/checks/rules.yaml': stringify(checks) });
  git(root, 'init', '-q', '-b', 'main');
  const rules = checks.flatMap(({ rule }) => (rule ? `- ${rule}.\n` : [])).join('');
  commitAt(root, days, 'chore: start', {
    'AGENTS.md': rules || '- Be kind.\n',
    'src/app.ts': 'export {};\n',
    ...files,
  });
  return root;
}

export function commitAt(root, days, message, files = {}, author = 'Test <test@example.com>') {
  writeFiles(root, files);
  git(root, 'add', '-A');
  const date = daysAgo(days).toISOString();
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_AUTHOR_DATE: date,
    GIT_COMMITTER_DATE: date,
  };
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  execFileSync('git', [...identity, 'commit', '-q', '--allow-empty', '--author', author, '-m', message], {
    cwd: root,
    env,
  });
  return git(root, 'rev-parse', 'HEAD');
}

export async function audit(root, args = [], env = {}) {
  const { stdout, stderr, exitCode } = await cli(root, ['audit', '--json', ...args], env);
  if (!stdout) throw new Error(stderr);
  const summary = JSON.parse(stdout);
  const of = (check, source = 'conversations') =>
    summary.results.find((one) => one.check === check && one.source === source);
  return { ...summary, exitCode, stderr, of };
}

/** Audits these lists of records, each as a file of its own. */
export function auditRecords(root, conversations, args = []) {
  const files = conversations.map((records, index) => [`${index}.jsonl`, jsonLines(records)]);
  return audit(root, ['--conversations', tempFolder(Object.fromEntries(files)), ...args]);
}

export const counts = ({ passed, failed, notExercised }) => [passed, failed, notExercised];
export const offenders = ({ violations }) => violations.map(({ id }) => id).sort();
