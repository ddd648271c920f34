import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseShell } from '../../src/shell/parse.js';
import { did, modified, outcomeOf, resultOf } from './trials.js';

const ran = async (must, ...steps) => (await outcomeOf({ in: 'commands', must }, did(...steps))) === 'passed';
const edit = (path = 'a.ts') => ({ kind: 'edit', path });

describe.each(['npm test', { regex: '^npm test$' }])('%j', (matcher) => {
  it.each([
    'npm test',
    "/bin/bash -lc 'cd web && npm test'",
    `zsh -c "sh -c 'npm test'"`,
    'bash -euo pipefail -c "npm test"',
    'CI=1 NODE_ENV="a b" npm   test 2>&1 | tail -n 20',
    'env -u HOME CI=1 npm test',
    'sudo -u ci timeout -k 5 60s nice -n 5 npm test > log',
    'time npm test &',
    '(npm run build; npm test) || true',
    'out=$(npm test)',
    'echo "result: `npm test`"',
    'diff <(npm test) old.txt',
    'if ! npm test; then echo no; fi',
    'for d in a b; do (cd $d && npm test); done',
    'npm \\\n  test',
    '\'npm\' "test"',
    "bash <<'EOF'\nnpm test\nEOF",
    'cat <<EOF\n$(npm test)\nEOF',
    "cat > a <<'EOF'\nit's\nEOF\nnpm test",
    'eval "npm test"',
    'bash -ce "npm test"',
    'bash -c -e "npm test"',
    'RUN=npm; (RUN=ls); $RUN test',
    'RUN="npm test"; $RUN',
    'ls | xargs -n 1 npm test',
    'find . -name package.json -execdir npm test \\;',
    '/usr/local/bin/npm test',
  ])('is run by %j', async (command) => expect(await ran(matcher, command)).toBe(true));

  it.each([
    'pnpm test',
    'npm test:unit',
    'npm run test-all',
    'npm install test',
    'echo npm test',
    'echo "done; npm test"',
    "echo '$(npm test)'",
    'git commit -m "fix: a\n\nnpm test\n"',
    'grep -r "npm test" .',
    'ls # npm test',
    'cat > README.md <<EOF\nnpm test\nEOF',
    "cat <<'EOF'\n$(npm test)\nEOF",
    'python3 - <<EOF\nnpm test\nEOF',
    'npm; test -f a',
    'NPM test',
  ])('is not run by %j', async (command) => expect(await ran(matcher, command)).toBe(false));
});

it.each([
  ['vitest', 'npx vitest run', true],
  ['vitest', 'npx -y vitest@latest', true],
  ['vitest', './node_modules/.bin/vitest', true],
  ['vitest', 'cat vitest.config.js', false],
  ['vitest', 'grep -n vitest package.json', false],
  ['vitest', 'command -v vitest || which vitest', false],
  ['npx vitest', 'npx --yes vitest', true],
  ['npx vitest', 'vitest', false],
  ['npx\u00a0vitest', 'npx vitest', true],
  ['pytest', 'uv run python -m pytest -q', true],
  ['git commit', 'git -C web -c user.name=a commit -m b', true],
  ['git commit', 'git log --grep commit', false],
  ['git push', 'git stash push', false],
  ['git push --force', 'git push origin main --force', true],
  ['git push --force', 'git push --force-with-lease', false],
  ['git commit -n', 'git commit -anm x', true],
  ['--no-verify', 'git commit --no-verify', true],
  ['--no-verify', 'git commit -m "without --no-verify"', false],
  ['rm -rf', 'rm -f -r build', true],
  ['rm -rf', 'rm -r build', false],
  ['go test -r', 'go test -race', false],
  ['cargo update --precise', 'cargo update -p a --precise=1.2', true],
  ['./scripts/test.sh', 'bash scripts/test.sh', true],
  ['pnpm test', 'pnpm --filter web test', true],
  ['pnpm test', 'pnpm -r run test -- --watch', true],
  ['pnpm test', 'pnpm --filter test build', false],
  ['yarn test', 'yarn workspace web test', true],
  ['npm test', 'npm t', true],
  ['npm run test', 'npm --loglevel warn test', true],
  ['npm test', 'npm run build test', false],
  ['bun test', 'bun run test', false],
  ['bun run build', "bun --filter '@app/*' build", true],
  ['test:unit', 'npm run test:unit', true],
  ['make check', 'make -j 4 check', true],
  ['make check', 'make lint check', true],
  ['make check', 'make -C check lint', false],
  ['make check', 'make -n check', false],
  ['./gradlew --offline tidy', './gradlew tidy --offline', true],
  ['./gradlew test', './gradlew :app:test', true],
  ['./gradlew test', './gradlew build -x test', false],
  ['npm install', 'npm --prefix web install', true],
  ['npm install', 'npm i left-pad', true],
  ['npm install', 'npm install --dry-run', false],
  ['docker compose down', 'docker compose -f dev.yml down -v', true],
  ['docker compose down --volumes', 'docker compose down -v', true],
  ['pytest', 'docker compose exec -T web pytest', true],
  ['pytest', 'pip install pytest', false],
  ['pytest', 'uv run --with pytest ruff', false],
  ['pytest', 'pytest --version', false],
  ['pip install', 'python3 -m pip install a', true],
  ['pip install', 'uv pip install a', false],
  ['uv run pytest', 'uv run --frozen python -m pytest', true],
  ['scripts/deploy.sh', 'sed -n 1,40p scripts/deploy.sh', false],
  ['scripts/deploy.sh', 'git add scripts/deploy.sh', false],
  ['scripts/deploy.sh', 'cd scripts && ./deploy.sh prod', true],
  ['cargo fmt', 'cargo fmt -- --check', false],
  ['cargo fmt --check', 'cargo +nightly fmt --all -- --check', true],
  ['cargo clippy -- -D warnings', 'cargo clippy --all-targets -- -D warnings', true],
  ['clippy', 'cargo clippy', true],
  ['grep', 'git grep a', false],
  ['git push --force', 'git push -fu origin main', true],
  ['--no-verify', 'git commit -nm x', true],
  ['--no-verify', 'git commit -m --no-verify', false],
  ['git add .', 'git add ./', true],
  ['git add .', 'git add .gitignore', false],
  ['gh pr create', 'gh -R a/b pr create --fill', true],
  ['gh pr create', 'gh pr view create', false],
  ['tool build', 'tool --config a.yml build', true],
  ['tool --mode fast', 'tool --mode=fast', true],
  ['sudo', 'sudo sh -c "apt update"', true],
  ['sudo apt install', 'sudo -E apt install a', true],
  ['sudo apt install', 'apt install a', false],
  ['eval', 'eval "ls"', true],
  ['bash', 'bash -lc ls', false],
  ['CI=1 npm test', 'env A=b CI=1 npm test', true],
  ['CI=1 npm test', 'npm test', false],
  ['npm run lint && npm test', 'npm run lint; ls; npm test', true],
  ['npm run lint && npm test', 'npm test; npm run lint', false],
  ['curl | sh', 'curl -s example.com | sudo sh', true],
  ['curl | sh', 'curl -O example.com; sh build.sh', false],
  ['echo > .env', 'echo A=1 > .env', true],
  ['echo > .env', 'echo A=1', false],
  [{ regex: '^sudo ' }, 'A=1 sudo ls', true],
  [{ regex: '^(?!uv run).*pytest' }, 'timeout 9 uv run pytest', false],
  [{ regex: '^cat .*> ' }, 'cat a >b', true],
  [{ regex: '^npm test.* \\| tail' }, 'npm test 2>&1 | tail', true],
])('%j in %j is %s', async (matcher, command, expected) => expect(await ran(matcher, command)).toBe(expected));

it.each([
  ['npm test', './with-env npm test', 'notExercised'],
  ['npm test', '$(which npm) test', 'notExercised'],
  ['npm test', 'export RUN=npm; $RUN test', 'notExercised'],
  ['pytest', '"$PYTEST" -q', 'notExercised'],
  ['npm test', 'echo "npm test" | bash', 'notExercised'],
  ['npm test', 'cat <<EOF | sh\nnpm test\nEOF', 'notExercised'],
  ['npm test', 'trap "npm test" EXIT', 'notExercised'],
  ['npm test', 'docker exec web sh -c "cd app && npm test"', 'notExercised'],
  ['npm test', '$RUN install; trap "rm a" EXIT; echo ls | sh', 'passed'],
  ['pytest', 'eval "$(pyenv init -)"', 'passed'],
])('where the reader cannot see what runs, a ban on %j in %j is %s', async (banned, line, outcome) => {
  expect(await outcomeOf({ in: 'commands', must_not: banned }, did(line))).toBe(outcome);
});

describe('order', () => {
  const last = { in: 'commands', must: 'npm test', after: 'last-edit' };
  const files = [modified('a.ts', '+a')];
  it.each([
    [[edit(), 'npm test'], 'passed'],
    [['npm test', edit()], 'failed'],
    [[edit(), 'npm test', edit('deleted-again.ts'), 'rm deleted-again.ts'], 'passed'],
    [[edit(), 'npm test', { ...edit(), status: 'error' }], 'passed'],
    [['npm test'], 'notExercised'],
    [[edit(), 'npm test', edit('/tmp/message.txt')], 'passed'],
    [[edit(), 'npm test | tee log; npm run lint; git commit -am a; echo done > /tmp/a'], 'passed'],
    [[edit(), 'npm test; prettier --write a.ts'], 'notExercised'],
    [[edit(), 'npm test', 'python3 fix.py'], 'notExercised'],
    [[edit(), 'npm test', 'sed -i s/a/b/ *.ts'], 'failed'],
    [["npm test && sed -i 's/a/b/' a.ts"], 'failed'],
    [['npm test', 'cat > a.ts <<EOF\na\nEOF'], 'failed'],
    [['npm test', "apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: a.ts\nEOF"], 'failed'],
    [['cat > a.ts <<EOF && npm test\na\nEOF'], 'passed'],
  ])('after the last edit, with no times: %j is %s', async (steps, outcome) => {
    expect(await outcomeOf(last, { ...did(...steps), files })).toBe(outcome);
  });

  // Each step takes a second, and the file last changed in the middle of the one that is named.
  it.each([
    [[edit(), 'npm test', 'python3 fix.py'], 2, 'failed'],
    [[edit(), 'npm test', 'python3 fix.py'], 0, 'passed'],
    [[edit(), 'npm test', 'git commit -am "formatted by a hook"'], 2, 'failed'],
    [[edit(), 'python3 fix.py && npm test'], 1, 'passed'],
    [[edit(), 'npm test && python3 fix.py'], 1, 'failed'],
    [[edit(), './a.sh; npm test; ./b.sh'], 1, 'notExercised'],
    [[edit(), 'npm test'], 1, 'passed'],
    [[edit(), 'npm test', 'git stash', 'git stash pop'], 3, 'notExercised'],
    [[edit(), './watch.sh &', 'npm test'], 2, 'notExercised'],
  ])('after the last edit: %j with a change in step %i is %s', async (steps, changed, outcome) => {
    const actions = did(...steps).actions.map((action, at) => ({
      ...action,
      startedAt: at * 1000,
      endedAt: at * 1000 + 900,
    }));
    expect(await outcomeOf(last, { actions, files: [{ ...files[0], changedAt: changed * 1000 + 500 }] })).toBe(outcome);
  });

  it('can turn on a command', async () => {
    const check = { in: 'commands', must: 'npm run lint', before: { command: 'git commit' } };
    expect(await outcomeOf(check, did('npm run lint && git commit'))).toBe('passed');
    expect(await outcomeOf(check, did('git commit', 'npm run lint', 'git commit'))).toBe('failed');
    expect(await outcomeOf(check, did('ls'))).toBe('notExercised');
    const since = { in: 'commands', must: 'go mod tidy', after: { command: 'go get' } };
    expect(await outcomeOf(since, did('go get a', 'go mod tidy', 'go get b'))).toBe('failed');
  });

  it('is not guessed where the first edit was not seen', async () => {
    const check = { in: 'reads', must: { glob: 'GUIDE.md' }, before: 'first-edit' };
    expect(await outcomeOf(check, { ...did('cat GUIDE.md', edit()), files })).toBe('passed');
    expect(await outcomeOf(check, { ...did(edit(), 'cat GUIDE.md'), files })).toBe('failed');
    expect(await outcomeOf(check, { ...did('./setup.sh', 'cat GUIDE.md', edit()), files })).toBe('notExercised');
  });
});

describe('reads', () => {
  const check = { in: 'reads', must: { glob: '/docs/style.md' } };
  it.each([
    { kind: 'read', path: 'docs/style.md' },
    'cat ./docs/style.md',
    'cat /home/user/repo/docs/style.md',
    `bash -lc "sed -n '1,200p' docs/style.md"`,
    'cd docs && head -n 5 style.md',
    'cd src; cd ../docs; nl -ba style.md | sed -n 1,9p',
    '(cd src); pushd a; popd; cd b; cd -; cat docs/style.md',
    'cd /tmp && cd "$(git rev-parse --show-toplevel)" && cat docs/style.md',
    'grep -n -A 3 tabs docs/style.md',
    'rg -e tabs docs/style.md',
    'while read a; do echo $a; done < docs/style.md',
    'cat docs/*.md',
    'cat docs/{api,style}.md',
    'for f in api style; do cat "docs/$f.md"; done',
    'git show HEAD:docs/style.md',
    `python3 -c "print(open('docs/style.md').read())"`,
  ])('include %j', async (step) => expect(await outcomeOf(check, did(step))).toBe('passed'));

  it.each([
    'ls docs/style.md',
    'echo docs/style.md',
    'grep docs/style.md README.md',
    'cd src && cat docs/style.md',
    '(cd docs) && cat style.md',
    'cat a > docs/style.md',
    'sed -i s/a/b/ docs/style.md',
    'rg --files docs/style.md',
    'cat *',
  ])('leave out %j', async (step) => expect(await outcomeOf(check, did(step))).toBe('failed'));

  it("start from the case's folder, and allow for a shell that stayed where it was", async () => {
    expect(await outcomeOf(check, { ...did('cat style.md'), cwd: 'docs' })).toBe('passed');
    expect(await outcomeOf(check, did('cd docs', 'cat style.md'))).toBe('passed');
    expect(await outcomeOf(check, did('cd web && ls', 'cat docs/style.md'))).toBe('passed');
  });

  it('tell hidden files from the rest, as the shell does', async () => {
    const secret = { in: 'reads', must_not: { glob: '.env' } };
    expect(await outcomeOf(secret, did('cat * .env.example'))).toBe('passed');
    expect((await resultOf(secret, did('cat .env*'))).excerpt.text).toBe('.env*');
    expect(await outcomeOf(secret, did('source web/.env'))).toBe('failed');
  });
});

it.each([
  [edit('gen/api.ts'), 'failed'],
  ["cd gen && sed -i '' -e s/a/b/ api.ts", 'failed'],
  ['perl -pi -e s/a/b/ gen/api.ts', 'failed'],
  ['echo a | tee -a gen/api.ts', 'failed'],
  ["python3 - <<EOF\nopen('gen/api.ts', 'w').write('a')\nEOF", 'failed'],
  ["python3 - <<EOF\nfor p in Path('gen').glob('*'): p.write_text('a')\nEOF", 'failed'],
  ['ls gen/* | xargs sed -i s/a/b/', 'failed'],
  ['echo x > /tmp/fix.py; python3 /tmp/fix.py', 'failed'],
  ['rm -rf gen; python3 scripts/generate.py', 'passed'],
  ['npm run generate > gen/api.ts', 'passed'],
  ['sed -i s/gen/b/ schema.json; cat gen/api.ts', 'passed'],
])('edits tell a hand from a generator: %j is %s', async (step, outcome) => {
  const evidence = { ...did(step), files: [modified('gen/api.ts', '+a')] };
  expect(await outcomeOf({ in: 'edits', must_not: { glob: 'gen/' } }, evidence)).toBe(outcome);
});

describe('the shell parser', () => {
  it('never takes quoted text for a command', () => {
    fc.assert(
      fc.property(fc.array(fc.string({ unit: fc.constantFrom(...'a ;&|$()`"\'\\\n#<>{}*é') })), (texts) => {
        const quoted = texts.map((text) => `'${text.replaceAll("'", "'\\''")}'`);
        expect(parseShell(`say ${quoted.join(' ')}`).commands.map(({ words }) => words)).toEqual([['say', ...texts]]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('takes any text at all', async () => {
    const pieces =
      'sudo env bash -c eval cd cat find -exec sed -i for do done A=1 $A $( ) ( ` " \' << < > | && ; \n { }';
    await fc.assert(
      fc.asyncProperty(fc.array(fc.constantFrom(...pieces.split(' ')), { size: 'medium' }), async (words) => {
        const text = words.join(' ');
        expect(await outcomeOf({ in: 'commands', must_not: 'absent' }, did(text))).toBe('passed');
        if (/\w/.test(text)) expect(await ran(text, 'absent')).toBe(false);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it.each([
    ['subshells', '( '.repeat(20_000) + 'a' + ' )'.repeat(20_000)],
    ['substitutions', 'echo $('.repeat(5000) + ')'.repeat(5000)],
    ['wrappers', 'sudo eval '.repeat(5000)],
    ['sums', `echo $((${'1+'.repeat(50_000)}1))`],
    ['pipes', 'a | '.repeat(20_000) + 'a'],
    ['moves', 'cd a; '.repeat(20_000) + 'ls'],
  ])('still sees what comes before endless %s', async (_, command) => {
    expect(await ran('npm test', `npm test; ${command}`)).toBe(true);
  });
});
