import { expect, it } from 'vitest';
import { readFix } from '../../src/tasks/history/fix.js';
import { testCommandsFor } from '../../src/tasks/history/test-commands.js';
import { commitAll, tempRepo, writeFiles } from '../support/repo.js';

const TESTED = JSON.stringify({ scripts: { test: 'vitest run' } });
const MONOREPO = { 'package.json': TESTED, 'pnpm-lock.yaml': '', 'apps/web/package.json': TESTED };

it.each([
  [{ 'api/go.mod': '' }, ['api/a/a.go', 'api/a/a_test.go'], ['(cd api && go test ./...)', '(cd api && go test ./a)']],
  [{ 'go.mod': '' }, ['a/a.go', 'a/testdata/out.golden'], ['go test ./...']],
  [
    { 'Cargo.toml': '', 'a/Cargo.toml': '' },
    ['a/src/lib.rs', 'a/tests/sums.rs'],
    ['cargo test --workspace --tests', '(cd a && cargo test --tests)'],
  ],
  [
    { 'pom.xml': '' },
    ['src/main/java/A.java', 'src/test/java/ATest.java'],
    ['mvn test', "mvn test -Dsurefire.failIfNoSpecifiedTests=false '-Dtest=ATest'"],
  ],
  [
    MONOREPO,
    ['apps/web/a.ts', 'apps/web/a.test.ts'],
    ['(cd apps/web && pnpm test)', 'pnpm test', '(cd apps/web && pnpm test a.test.ts)'],
  ],
  [{ 'package.json': TESTED }, ['a.js', 'a b.test.js'], ['npm test', "npm test -- './a b.test.js'"]],
  [{ 'build.gradle': '' }, ['src/main/java/A.java', 'src/test/java/ATest.java'], []],
])('in a repo with %j, tests a change to %j', async (files, changed, expected) => {
  const root = tempRepo(files);
  writeFiles(root, Object.fromEntries(changed.map((path) => [path, 'fn changed() {}'])));
  commitAll(root, 'Fix');
  expect(await testCommandsFor(root, await readFix(root, 'HEAD'))).toEqual(expected);
});
