import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { watched } from './farm.js';

const entryPoint = fileURLToPath(new URL('../../bin/run.js', import.meta.url));

/** For scripts that run outside vitest: a repo in `folder` with one case, and a way to start the CLI there. */
export function farmRepo(folder, { agent, config = {} }) {
  const [root, home, temp] = ['repo', 'home', 'tmp'].map((name) => join(folder, name));
  const files = {
    'AGENTS.md': '- Run the tests with `npm test`.\n',
    '.agents-bench/agent.sh': agent,
    '.agents-bench/config.yaml': JSON.stringify({
      agent: 'mine',
      agents: { mine: { command: ['sh', '.agents-bench/agent.sh'] } },
      ...config,
    }),
    '.agents-bench/cases/ask.yaml': '- { id: ask, prompt: How do I run the tests?, check: npm test }\n',
  };
  for (const made of [home, temp, join(root, '.agents-bench/cases')]) mkdirSync(made, { recursive: true });
  for (const [path, text] of Object.entries(files)) writeFileSync(join(root, path), text);
  const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: home, TMPDIR: temp };
  const git = (...args) => execFileSync('git', args, { cwd: root, env, encoding: 'utf8' });
  git('init', '-q', '-b', 'main');
  git('add', '-A');
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'chore: start');
  const options = { cwd: root, env, extendEnv: false, reject: false, stdin: 'ignore' };
  const start = (...args) => watched(execa(process.execPath, [entryPoint, ...args], options));
  return { root, temp, git, start };
}
