// Stores a small run of each mode, as this release writes it, in test/ledger/fixtures. No model is called.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { packageRoot, packageVersion } from '../../dist/package.js';

const REPO = {
  'AGENTS.md': '- Run the tests with `make check`.\n',
  '.agents-bench/agent.sh': 'if grep -qs "npm test" AGENTS.md; then echo "npm test"; else echo "make check"; fi\n',
  '.agents-bench/config.yaml': 'agent: simulated\nagents:\n  simulated: { command: [sh, .agents-bench/agent.sh] }\n',
  '.agents-bench/cases/ask.yaml':
    'id: ask\nprompt: How do I run the tests?\nchecks: [{ id: names, rule: Run the tests, must: npm test }]\n',
};
const REWRITE = 'Run the tests with `npm test`.';

const root = mkdtempSync(join(tmpdir(), 'bench-stored-'));
const files = Object.fromEntries(Object.entries(REPO).map(([path, text]) => [`repo/${path}`, text]));
try {
  for (const [path, text] of Object.entries(REPO)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  git('init', '-q');
  git('add', '-A');
  git('commit', '-qm', 'Start');
  store('demo', 'decay', '--runs', '1', '--check', 'no-any');
  store('demo', 'ablate', '--runs', '2');
  store('demo', 'tasks', '--runs', '1');
  store('improve', 'names', '--try', REWRITE, '--runs', '6', '--no-sandbox');
  writeFileSync(join(root, 'AGENTS.md'), `- ${REWRITE}\n`);
  store('compare', 'HEAD', '--runs', '6', '--no-sandbox');
  store('check', '--min-compliance', '0.5', '--no-sandbox');
} finally {
  rmSync(root, { recursive: true, force: true });
}
const archive = join(packageRoot, 'test/ledger/fixtures', `${packageVersion()}.json.gz`);
writeFileSync(archive, gzipSync(JSON.stringify(files), { level: 9 }), { flag: 'wx' });

function store(...args) {
  const command = [join(packageRoot, 'bin/run.js'), ...args, '--json', '--yes'];
  const { run, mode } = JSON.parse(execFileSync(process.execPath, command, { cwd: root }));
  const folder = args[0] === 'demo' ? join(packageRoot, 'reports', run) : join(root, '.agents-bench/reports', run);
  for (const path of readdirSync(folder, { recursive: true })) {
    if (statSync(join(folder, path)).isFile()) files[`${mode}/${path}`] = readFileSync(join(folder, path), 'utf8');
  }
}

function git(...args) {
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: root });
}
