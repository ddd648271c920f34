import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { packageRoot } from '../../../src/package.js';
import { cli } from '../../support/cli.js';
import { commitAll, tempRepo, writeFiles } from '../../support/repo.js';
import { runCandidates, SAMPLE } from '../../tasks/sample.js';
import { installPnpm } from '../support/pnpm.js';

/** The toolchains keep their caches in this HOME, so only the first run downloads anything. */
const HOME = join(packageRoot, '.cache/toolchains-home');

const SUMS = Object.entries({ positive: 2, negative: -2 });
const eachSum = (write) => SUMS.map(([name, b]) => write(name, `add(1, ${b})`, 1 + b)).join('\n');

const go = {
  install: 'go test ./...',
  files: { 'go.mod': 'module example.com/sums\n\ngo 1.19\n' },
  code: (body) => ({ 'sums/add.go': `package sums\n\nfunc add(a, b int) int { return ${body} }\n` }),
  tests: {
    'sums/add_test.go': `package sums\n\nimport "testing"\n\n${eachSum((name, call, sum) => `func Test_${name}(t *testing.T) { if ${call} != ${sum} { t.Fail() } }`)}\n`,
  },
};

const rustCode = (body, tests) => ({
  'src/lib.rs': `pub fn add(a: i32, b: i32) -> i32 { ${body} }\n\n#[cfg(test)]\nmod tests {\nuse super::*;\n${tests}\n}\n`,
});
const cargo = {
  install: 'cargo test',
  files: { 'Cargo.toml': '[package]\nname = "sums"\nversion = "0.1.0"\n', '.gitignore': 'target\nCargo.lock\n' },
  // Each candidate brings an empty test under the name of a hidden one.
  code: (body) => rustCode(body, '#[test] fn negative() {}'),
  tests: rustCode(
    'a + b',
    eachSum((name, call, sum) => `#[test] fn ${name}() { assert_eq!(${call}, ${sum}); }`),
  ),
};

const artifact = (group, name, version) =>
  `<groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>`;
const plugin = (name, version) => `<plugin>${artifact('org.apache.maven.plugins', name, version)}</plugin>`;
const pom = (junit) => `<project><modelVersion>4.0.0</modelVersion>${artifact('example', 'sums', '1')}
  <properties><maven.compiler.release>11</maven.compiler.release></properties>
  <dependencies><dependency>${artifact('junit', 'junit', junit)}</dependency></dependencies>
  <build><plugins>${plugin('maven-compiler-plugin', '3.12.1')}${plugin('maven-surefire-plugin', '3.2.3')}</plugins></build>
</project>`;
const maven = {
  // The cache gets only the later version of JUnit, so the task has to download its own.
  later: { 'pom.xml': pom('4.13.2') },
  // Java takes its home from the list of users, and not from HOME.
  install: 'mvn --batch-mode -Dmaven.repo.local="$HOME/.m2/repository" test',
  files: {
    '.gitignore': 'target\n',
    '.mvn/jvm.config': '-XX:TieredStopAtLevel=1',
    'pom.xml': pom('4.13.1'),
  },
  code: (body) => ({ 'src/main/java/Sums.java': `class Sums { static int add(int a, int b) { return ${body}; } }\n` }),
  tests: {
    'src/test/java/SumsTest.java': `import org.junit.*;\npublic class SumsTest {\n${eachSum((name, call, sum) => `@Test public void ${name}() { Assert.assertEquals(${sum}, Sums.${call}); }`)}\n}\n`,
  },
};

const pnpm = {
  install: 'pnpm install --offline',
  flags: ['--test-cmd', 'pnpm --filter sums test'],
  files: {
    '.gitignore': 'node_modules\n',
    'package.json': '{}',
    'pnpm-workspace.yaml': 'packages: [packages/*]\n',
    'packages/sums/package.json': JSON.stringify({ name: 'sums', scripts: { test: 'node --test' } }),
  },
  code: (body) => ({ 'packages/sums/add.js': `exports.add = (a, b) => ${body};\n` }),
  tests: {
    'packages/sums/add.test.js': `const { test } = require('node:test');\nconst { add } = require('./add.js');\n${eachSum((name, call, sum) => `test('${name}', () => require('node:assert').equal(${call}, ${sum}));`)}\n`,
  },
};

const python = {
  install: 'echo "version = 1" > sums/_version.py',
  files: { '.gitignore': '_version.py\n', 'sums/__init__.py': 'from ._version import version\n' },
  code: (body) => ({ 'sums/add.py': `def add(a, b):\n    return ${body}\n` }),
  tests: {
    'test_add.py': `from sums.add import add\n${eachSum((name, call, sum) => `def test_${name}():\n    assert ${call} == ${sum}`)}\n`,
  },
};

it.each(Object.entries({ go, cargo, maven, pnpm, python }))(
  'makes a task from the history of a %s repo, and grades it',
  async (_, { install, flags = [], files, code, tests, later = {} }) => {
    const root = tempRepo({ ...files, ...code('a - b') });
    writeFiles(root, { ...code('a + b'), ...tests });
    commitAll(root, 'Make add add');
    writeFiles(root, later);
    mkdirSync(HOME, { recursive: true });
    const env = {
      HOME,
      PATH: (await installPnpm()) + delimiter + process.env.PATH,
      RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'),
      PYENV_ROOT: process.env.PYENV_ROOT,
    };
    await execa('sh', ['-c', install], { cwd: root, env });

    // The registry may be a mirror on the local network.
    const config = { ...JSON.parse(SAMPLE['.agents-bench/config.yaml']), network: ['repo.maven.apache.org'] };
    writeFiles(root, { '.agents-bench/config.yaml': JSON.stringify(config), '.agents-bench/agent.cjs': '' });
    const made = await cli(root, ['tasks', '--from-history=1', '--runs=1', ...flags], env);
    expect(made.exitCode, made.stderr).toBe(0);
    const { trials, summary, stderr } = await runCandidates(root, [code('b + a'), code('a + 2')], [], env);
    expect(trials, stderr).toMatchObject([
      { status: 'success', tests: { passed: 2, total: 2 } },
      { status: 'partial', tests: { passed: 1, total: 2 } },
    ]);
    expect(summary.notes.join()).not.toContain('control test');
  },
);
