// `AUDIT_CONVERSATIONS=FOLDER AUDIT_REPO=FOLDER` times real conversations too. `AUDIT_MB=7000` sets the size of the made-up ones.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bash, edit, jsonLines, recordsOf, write } from '../audit/records.js';
import { figure, megabytes, seconds, times } from './figures.js';
import { entryPoint, medianOf, timeNode } from './process.js';

const { AUDIT_CONVERSATIONS, AUDIT_REPO, AUDIT_MB = 700 } = process.env;
const SOURCE = fileURLToPath(new URL('../../src', import.meta.url));
const CHECKS = fileURLToPath(new URL('fixtures/audit-checks.yaml', import.meta.url));
const PARSE_EACH_LINE = `
  const fs = require('node:fs');
  for (const path of fs.readdirSync(process.argv[1], { recursive: true }).filter((path) => path.endsWith('.jsonl')))
    for (const line of fs.readFileSync(process.argv[1] + '/' + path, 'utf8').split('\\n')) try { JSON.parse(line); } catch {}`;

const home = mkdtempSync(join(tmpdir(), 'bench-audit-'));
const sources = readdirSync(SOURCE, { recursive: true })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => ({ path: `src/${path}`, text: readFileSync(join(SOURCE, path), 'utf8') }));
try {
  const root = repoOfCommits(1000);
  const commits = medianOf([1, 2, 3].map(() => audit(root, '--commits', '1000')));
  figure('1,000 made-up commits, 30 checks', commits.wall, { format: seconds, atMost: 10 });
  compare(`${AUDIT_MB} MB of made-up conversations`, root, conversationsOf(root, AUDIT_MB * 1e6));
  if (AUDIT_CONVERSATIONS) {
    const clone = join(home, 'clone');
    execFileSync('git', ['clone', '--quiet', AUDIT_REPO, clone]);
    compare('Real conversations', withChecks(clone), AUDIT_CONVERSATIONS);
  }
} finally {
  rmSync(home, { recursive: true });
}

function audit(cwd, ...args) {
  return timeNode([entryPoint, 'audit', '--json', ...args], { cwd, home });
}

function compare(name, root, folder) {
  const pairs = Array.from({ length: AUDIT_MB > 1000 ? 1 : 3 }, () => [
    audit(root, '--conversations', folder),
    timeNode(['-e', PARSE_EACH_LINE, folder], { cwd: root, home }),
  ]);
  const [own, bare] = [0, 1].map((side) => medianOf(pairs.map((pair) => pair[side])));
  const { conversations, toolCalls } = JSON.parse(pairs[0][0].output).read;
  console.log(`  ${name}: ${conversations} conversations, ${toolCalls} tool calls`);
  figure('  audit, 30 checks', own.wall, { format: seconds, baseline: `${seconds(bare.wall)} to parse each line` });
  figure('  against that', own.wall / bare.wall, { format: times, atMost: 1.1 });
  figure('  peak memory', own.megabytes, { format: megabytes, atMost: 500 });
}

function withChecks(root) {
  cpSync(CHECKS, join(root, '.agents-bench/checks/rules.yaml'));
  return root;
}

/** Each commit adds a function to three of this project's own source files. */
function repoOfCommits(count) {
  const root = join(home, 'repo');
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commit = (index, files) =>
    `commit refs/heads/main\ncommitter A <a@example.com> ${1.7e9 + index} +0000\n${data(`feat: change ${index}`)}` +
    files.map(({ path, text }) => `M 100644 inline ${path}\n${data(text)}`).join('');
  const changes = Array.from({ length: count }, (_, index) => {
    const files = [0, 1, 2].map((offset) => sources[(3 * index + offset) % sources.length]);
    return commit(
      index + 1,
      files.map(({ path, text }) => ({ path, text: text + functionOf(index) })),
    );
  });
  execFileSync('git', ['init', '--quiet', '--initial-branch=main', root]);
  execFileSync('git', ['fast-import', '--quiet'], { cwd: root, input: [commit(0, sources), ...changes].join('') });
  execFileSync('git', ['reset', '--quiet', '--hard'], { cwd: root });
  return withChecks(root);
}

function functionOf(index) {
  const type = index % 20 === 0 ? 'any' : 'number';
  return `\nexport function step${index}(value: ${type}): number {\n  return value * ${index};\n}\n`;
}

/** No conversation is a copy of another. As in public ones of Claude Code, a tool call takes about 15 kB. */
function conversationsOf(root, bytes) {
  const folder = join(home, 'conversations');
  mkdirSync(folder);
  for (let index = 0, written = 0; written < bytes; index++) {
    const steps = Array.from({ length: 10 }, (_, turn) => {
      const at = 10 * index + turn;
      const [first, ...others] = [0, 1, 2, 3].map((offset) => sources[(at + 97 * offset) % sources.length]);
      const read = ({ path, text }) => {
        const content = text.repeat(Math.ceil(13_000 / text.length));
        return { name: 'Read', input: { file_path: path }, output: content, details: { file: { content } } };
      };
      const lastLine = first.text.trimEnd().split('\n').slice(-3).join('\n');
      return [
        `Change ${first.path}.`,
        ...[first, ...others].map(read),
        turn % 4 === 0
          ? write(`src/new-${at}.ts`, functionOf(at))
          : edit(first.path, lastLine, lastLine + functionOf(at), first.text),
        bash(`git status --short && grep -rn step${at} src`, ` M ${first.path}`),
        bash('npm test 2>&1 | tail -20', ' Tests  12 passed (12)'),
        ...(turn % 5 === 4 ? [bash(`git add -A && git commit -m "feat: step ${at}"`)] : []),
      ];
    });
    const text = jsonLines(recordsOf(`made-up-${index}`, root, steps.flat()));
    writeFileSync(join(folder, `${index}.jsonl`), text);
    written += text.length;
  }
  return folder;
}
