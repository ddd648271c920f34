import { execFileSync } from 'node:child_process';
import { stringify } from 'yaml';
import { cli } from '../support/cli.js';
import { git, tempFolder, writeFiles } from '../support/repo.js';

export const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);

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

export const bash = (command, output = '') => ({ name: 'Bash', input: { command }, output });
export const write = (file_path, content) => ({ name: 'Write', input: { file_path, content }, output: 'File created' });
export const edit = (file_path, old_string, new_string, originalFile) => ({
  name: 'Edit',
  input: { file_path, old_string, new_string },
  details: { originalFile },
});
export const COMPACTION = { record: { type: 'system', subtype: 'compact_boundary' } };

/** The records of a conversation in Claude Code's form. A step is a message of the user's, a tool call or a record. */
export function recordsOf(sessionId, cwd, steps, days = 1) {
  const said = (index, block, input_tokens = 1000) => ({
    type: 'assistant',
    message: { id: `${sessionId}-m${index}`, model: 'stand-in', content: [block], usage: { input_tokens } },
  });
  const records = [...steps, { reply: 'Done.' }].flatMap((step, index) => {
    if (typeof step === 'string') return { type: 'user', message: { content: step } };
    if (step.record || step.reply) return step.record ?? said(index, { type: 'text', text: step.reply });
    const { name, input, output = '', details, isError, context } = step;
    const id = `${sessionId}-t${index}`;
    const result = { type: 'tool_result', tool_use_id: id, content: output, is_error: isError };
    return [
      said(index, { type: 'tool_use', id, name, input }, context),
      { type: 'user', message: { content: [result] }, toolUseResult: details },
    ];
  });
  const start = daysAgo(days).getTime();
  return records.map((record, index) => ({
    ...record,
    ...{ sessionId, cwd, uuid: `${sessionId}-u${index}`, timestamp: new Date(start + 1000 * index) },
  }));
}

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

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
