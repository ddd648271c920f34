// The peer. It is installed on demand, outside the project's dependencies, and calls no model.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { installInCache, node24 } from '../support/toolchain.js';
import { timeNode } from './process.js';

export const PROMPTFOO = 'promptfoo@0.126.0';
const QUIET = { PROMPTFOO_DISABLE_TELEMETRY: '1', PROMPTFOO_DISABLE_UPDATE: '1' };

/** Its last argument is JSON that names the trial's workspace. */
const PROVIDER = `for last; do :; done
folder=\${last#*'"working_dir":"'}
cd "\${folder%%'"'*}" && [ -f AGENTS.md ] && [ "$PWD" != "$1" ] && echo "Run npm test."
`;

export function installPromptfoo() {
  const programs = dirname(node24());
  return installInCache(PROMPTFOO.replace('@', '-'), (folder) => [
    ['npm', 'install', '--prefix', folder, '--no-audit', '--no-fund', PROMPTFOO],
    { PATH: `${programs}:${process.env.PATH}` },
  ]);
}

/** `home` takes its database and our config. */
export function openPromptfoo(home) {
  const node = node24();
  const entry = join(installPromptfoo(), 'node_modules/promptfoo/dist/src/entrypoint.js');
  const time = (args) => timeNode([entry, ...args], { cwd: home, home, node, env: QUIET });
  writeFileSync(join(home, 'provider.sh'), PROVIDER);
  return {
    version: () => time(['--version']),
    /** Four cases and two providers, with the stub suite's two checks. Exit 0 means that every trial passed both. */
    evaluate(root, runs, mode) {
      const assert = [
        { type: 'contains', value: 'npm test' },
        { type: 'not-regex', value: '\\bmake\\s+\\w+' },
      ];
      const config = {
        prompts: [
          { raw: 'How do I test part {{part}}?', label: 'ask', config: { working_dir: root, copy_working_dir: mode } },
        ],
        providers: ['one', 'other'].map((label) => ({ id: `exec:sh provider.sh ${root}`, label })),
        tests: [0, 1, 2, 3].map((part) => ({ vars: { part }, assert })),
      };
      writeFileSync(join(home, 'promptfooconfig.yaml'), stringify(config));
      return time(['eval', '--repeat', String(runs), '-j', '4', '--no-cache', '--no-share', '--no-table']);
    },
  };
}
