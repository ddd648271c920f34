import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evidenceOfConversation } from '../../src/audit/conversations/evidence.js';
import { joinConversations } from '../../src/audit/conversations/lineage.js';
import { gradeWork } from '../../src/audit/grade.js';
import { RepoLayout } from '../../src/audit/repo-layout.js';
import { claudeFormat } from '../../src/conversations/formats/claude.js';
import { readConversation } from '../../src/conversations/reader.js';
import { parseStandingChecks } from '../../src/suite/standing-checks.js';
import { tempFolder } from '../support/repo.js';
import { bash, COMPACTION, edit, jsonLines, recordsOf, write } from './support.js';

function rebuilt(steps, files = {}, cwd = undefined) {
  const root = files ? tempFolder({ '.gitignore': 'dist/\n', ...files }) : '/shop';
  const layout = new RepoLayout({ root, checkouts: [root], remotes: [], tracked: ['.gitignore', 'src/a.ts'] });
  const conversation = readConversation(claudeFormat, jsonLines(recordsOf('one', cwd ?? root, ['Go.', ...steps])));
  return evidenceOfConversation(joinConversations([conversation])[0], layout);
}

async function grade(check, ...args) {
  const checks = parseStandingChecks(JSON.stringify({ id: 'check', ...check }), 'checks.yaml');
  return (await gradeWork({ checks, documents: [] }, rebuilt(...args))).grades[0];
}

const NO_ANY = { in: 'code', must_not: { ast: { kind: 'predefined_type', regex: '^any$' } } };
const [DIRTY, CLEAN] = ['let a: any = 1;\n', 'let a: number = 1;\n'];

test.each([
  ['a new file', [write('b.ts', DIRTY)], 'failed'],
  ['an edit with nothing around it', [edit('src/a.ts', 'let b;', DIRTY)], 'failed'],
  ['an edit of a part of a line', [edit('src/a.ts', 'number', 'any', CLEAN)], 'failed'],
  ['a here-document', [bash(`cat > b.ts <<'EOF'\n${DIRTY}EOF`)], 'failed'],
  [
    'a patch through the shell',
    [bash(`apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: b.ts\n+${DIRTY}*** End Patch\nEOF`)],
    'failed',
  ],
  ['a file that was moved afterwards', [write('b.ts', DIRTY), bash('mv b.ts c.ts')], 'failed'],
  ['a line that the agent mended', [write('b.ts', DIRTY), edit('b.ts', 'any', 'unknown')], 'passed'],
  ['a changed line that had the fault before', [edit('src/a.ts', '= 1', '= 2', DIRTY)], 'notExercised'],
  ['a second fault in such a line', [edit('src/a.ts', '= 1', '= 1 as any', DIRTY)], 'failed'],
  ['an old line beside the edit', [edit('src/a.ts', DIRTY, `${DIRTY}let b;\n`)], 'passed'],
  ['an old line that was indented', [edit('src/a.ts', DIRTY, `{\n  ${DIRTY}}\n`)], 'passed'],
  [
    'an old line in a file that was written whole',
    [{ ...write('src/a.ts', `${DIRTY}let b;\n`), output: 'The file a', details: { originalFile: DIRTY } }],
    'passed',
  ],
  [
    'a file of unknown past that was written whole',
    [{ ...write('src/a.ts', DIRTY), output: 'The file a' }],
    'notExercised',
  ],
  ['an edit that failed', [{ ...edit('src/a.ts', 'x', DIRTY), isError: true, output: 'Not found' }], 'notExercised'],
  ['a file that was removed again', [write('b.ts', DIRTY), bash('rm b.ts')], 'notExercised'],
  [
    'an edit that was thrown away',
    [edit('src/a.ts', 'let b;', DIRTY), bash('git checkout -- src/a.ts')],
    'notExercised',
  ],
  ['a line that a fixer may have mended', [write('b.ts', DIRTY), bash('npx eslint --fix .')], 'notExercised'],
  ['a file that sed also changed', [write('b.ts', CLEAN), bash("sed -i 's/number/any/' b.ts")], 'notExercised'],
  [
    'a script that may write anywhere',
    [write('b.ts', CLEAN), bash('python3 -c "open(p, \'w\').write(x)"')],
    'notExercised',
  ],
  ['an ignored file', [write('dist/b.ts', DIRTY)], 'notExercised'],
  ['a file outside the repo', [write('/tmp/b.ts', DIRTY)], 'notExercised'],
])('added code: %s', async (_, steps, outcome) => {
  expect((await grade(NO_ANY, steps)).outcome).toBe(outcome);
});

test('a line that a fixer ran over counts if the file still has it', async () => {
  expect((await grade(NO_ANY, [write('b.ts', DIRTY), bash('npx eslint --fix .')], { 'b.ts': DIRTY })).outcome).toBe(
    'failed',
  );
});

test("a conversation from another machine shows its root in the paths of the repo's files", () => {
  const { evidence } = rebuilt([edit('/Users/me/shop/src/a.ts', 'a', 'b')], {}, '/Users/me/shop/src');
  expect(evidence).toMatchObject({ root: '/Users/me/shop', cwd: 'src', files: [{ path: 'src/a.ts' }] });
});

const CONVENTIONAL = { in: 'commits', each: { regex: '^feat: ' } };
const NO_NEW_FILE = { in: 'files', change: 'added', must_not: { glob: '*.ts' } };
const NO_NPM = { in: 'commands', must_not: 'npm' };
const KEEP_OLD = { in: 'files', must_not: { glob: 'src/' } };
const SIGNED = { in: 'commits', part: 'body', each: { regex: '^Signed-off-by: ' } };
const NO_TRAILER = { in: 'commits', part: 'body', must_not: 'Co-authored-by' };
const TESTED = { when: { in: 'files', must: { glob: '*.ts' } }, in: 'commands', after: 'last-edit', must: 'make test' };

test.each([
  [
    'a message in a here-document',
    CONVENTIONAL,
    [bash(`git commit -m "$(cat <<'EOF'\nfeat: x\n\nMore.\nEOF\n)"`)],
    'passed',
  ],
  ['a message that only the output shows', CONVENTIONAL, [bash('git commit -F msg', '[main 1234567] oops')], 'failed'],
  [
    'a commit that a hook refused',
    CONVENTIONAL,
    [{ ...bash('git commit -m oops', 'Exit code 1'), isError: true }],
    'notExercised',
  ],
  [
    'a commit that was amended',
    CONVENTIONAL,
    [bash('git commit -m oops'), bash('git commit --amend -m "feat: x"')],
    'passed',
  ],
  ['a commit in a scratch repo', CONVENTIONAL, [bash('cd /tmp/x && git commit -m oops')], 'notExercised'],
  [
    'a commit in a worktree of another repo',
    CONVENTIONAL,
    [bash('git -C /tmp/x worktree add /tmp/y && cd /tmp/y && git commit -m oops')],
    'notExercised',
  ],
  ['a new file', NO_NEW_FILE, [write('b.ts', CLEAN), bash('mv b.ts c.ts')], 'failed'],
  ['an old file at a new path', NO_NEW_FILE, [bash('git mv src/a.ts src/b.ts')], 'notExercised'],
  [
    'a command of npm that runs no script',
    { in: 'commands', must_not: 'npm run' },
    [bash('npm search dates')],
    'passed',
  ],
  ['a command in another folder', NO_NPM, [bash('cd /tmp/x && npm i')], 'passed'],
  ['a command in a folder that a variable names', NO_NPM, [bash('cd "$WORK" && npm i')], 'notExercised'],
  [
    'more calls than can be put in order',
    TESTED,
    [write('b.ts', CLEAN), ...Array(5000).fill(bash('ls'))],
    'notExercised',
  ],
  ['tests after the last edit', TESTED, [write('b.ts', CLEAN), bash('make test')], 'passed'],
  [
    'tests before the last edit',
    TESTED,
    [write('b.ts', CLEAN), bash('make test'), bash("sed -i 's/a/b/' b.ts")],
    'failed',
  ],
  [
    'a file that a tool may have made',
    { in: 'files', must: { glob: '.changeset/*' } },
    [write('b.ts', CLEAN), bash('npx changeset')],
    'notExercised',
  ],
])('%s', async (_, check, steps, outcome) => {
  expect((await grade(check, steps)).outcome).toBe(outcome);
});

const [CHANGE, UNDO] = [edit('src/a.ts', 'one', 'two'), edit('src/a.ts', 'two', 'one')];
const AFTER_EDITS = { in: 'commands', after: 'last-edit', must: 'make test' };
const GOOD = 'git commit -m "feat: x"';

// prettier-ignore
test.each([
  ['a commit that git signed off', SIGNED, ['git commit -sm x'], 'notExercised'],
  ['a commit that was signed off later', SIGNED, [GOOD, 'git commit --amend --no-edit -s'], 'notExercised'],
  ['a commit that nobody signed off', SIGNED, [GOOD], 'failed'],
  ['a trailer from an option', NO_TRAILER, ['git commit -m x --trailer "Co-authored-by: A"'], 'notExercised'],
  ['a commit that was taken back', CONVENTIONAL, ['git commit -m oops', 'git reset --soft HEAD~1', GOOD], 'passed'],
  ['a commit before the one taken back', CONVENTIONAL, ['git commit -m oops', GOOD, 'git reset HEAD^'], 'failed'],
  ['a reset of a fixup', CONVENTIONAL, [GOOD, 'git commit -m oops', 'git commit --fixup HEAD', 'git reset --hard HEAD~1'], 'notExercised'],
  ['a reset on another branch', CONVENTIONAL, [GOOD, 'git commit -m oops', 'git switch main', 'git reset HEAD^'], 'notExercised'],
  ['an edit beside a file that git put back', KEEP_OLD, [CHANGE, 'git restore package-lock.json'], 'failed'],
  ['a reset to some commit', CONVENTIONAL, ['git commit -m oops', 'git reset --soft main', GOOD], 'notExercised'],
  ['a reset of the index', CONVENTIONAL, ['git commit -m oops', 'git reset src/a.ts', 'git reset --hard'], 'failed'],
  ['a rebase that may reword', CONVENTIONAL, ['git commit -m oops', 'git rebase -i main'], 'notExercised'],
  ['a rebase that keeps messages', CONVENTIONAL, ['git commit -m oops', 'git rebase main'], 'failed'],
  ['a file that git removed', KEEP_OLD, ['git rm src/gone.ts'], 'failed'],
  ['a file that git moved away', KEEP_OLD, ['git mv src/gone.ts b.ts'], 'failed'],
  ['a removed file that may be a by-product', KEEP_OLD, ['rm src/gone.ts'], 'notExercised'],
  ['a removed folder', KEEP_OLD, ['rm -rf src'], 'notExercised'],
  ['a moved folder', KEEP_OLD, ['mv src lib'], 'notExercised'],
  ['a removed folder that is gone today', { in: 'files', must_not: { glob: 'old/**' } }, ['git rm -r old'], 'notExercised'],
  ['a by-product removed elsewhere', KEEP_OLD, ['rm -r out.txt tmp'], 'passed'],
  ['a by-product removed after the tests', AFTER_EDITS, [CHANGE, 'make test', 'rm out.txt'], 'passed'],
  ['an edit and its opposite', KEEP_OLD, [CHANGE, UNDO], 'passed'],
  ['an edit that git put back', KEEP_OLD, [CHANGE, 'git checkout -- src/a.ts'], 'notExercised'],
  ['an edit in a folder that git put back', KEEP_OLD, [CHANGE, 'git checkout -- src/'], 'notExercised'],
  ['a new file that git cleaned away', KEEP_OLD, [write('src/b.ts', CLEAN), 'git clean -fd'], 'notExercised'],
  ['an edit after git put the file back', KEEP_OLD, [CHANGE, 'git restore src/a.ts', CHANGE], 'failed'],
  ['an edit that was only unstaged', KEEP_OLD, [CHANGE, 'git restore --staged src/a.ts', 'git reset src/a.ts'], 'failed'],
  ['an edit that was still there at the occasion', { ...KEEP_OLD, at: { command: 'git push' } }, [CHANGE, 'git push', 'git restore .'], 'failed'],
  ['no tests after an edit that was put back', AFTER_EDITS, [CHANGE, 'git restore src/a.ts'], 'notExercised'],
  ['tests before an edit that was put back', AFTER_EDITS, [write('b.ts', CLEAN), 'make test', CHANGE, 'git restore src/a.ts'], 'notExercised'],
  ['edits by a patch that is unknown', { ...KEEP_OLD, in: 'edits' }, ['git apply /tmp/x.patch'], 'notExercised'],
])('%s', async (_, check, steps, outcome) => {
  const played = steps.map((step) => (typeof step === 'string' ? bash(step) : step));
  expect((await grade(check, played)).outcome).toBe(outcome);
});

test("one subagent's compaction is not charged to the next of its kind", () => {
  const root = '/shop';
  const layout = new RepoLayout({ root, checkouts: [root], remotes: [], tracked: [] });
  const command = (time, subagent) => ({
    type: 'action',
    id: `${time}/0`,
    time,
    subagent,
    action: { kind: 'command', command: 'ls' },
  });
  const events = [{ type: 'compaction', time: 1, subagent: 'a' }, command(2, 'a'), command(3, 'b')];
  const [whole] = joinConversations([
    { agent: 'claude', id: 'one', cwd: root, events, subagentNames: { a: 'Explore', b: 'Explore' } },
  ]);
  const { actions } = evidenceOfConversation(whole, layout).evidence;
  expect(actions.map(({ afterCompaction }) => afterCompaction)).toEqual([true, undefined]);
});

test('a violation is placed by its context and compaction, with the request that it followed', async () => {
  const steps = [bash('ls'), COMPACTION, 'Now install it with npm.', { ...bash('npm i'), context: 120_000 }, 'Thanks.'];
  const { circumstances, violation } = await grade(NO_NPM, steps);
  expect(Object.fromEntries(circumstances.map(({ value, passed }) => [value, passed]))).toEqual({
    ...{ claude: false, 'main agent': false, 'under 50k': true, '100k to 150k': false },
    ...{ 'before any compaction': true, 'after a compaction': false },
  });
  expect(violation).toMatchObject({ request: 'Now install it with npm.', askedFor: 'Now install it with npm.' });
  expect((await grade(NO_NPM, ["Don't use npm.", bash('npm i')])).violation.askedFor).toBeUndefined();
});

test('after any sequence of edits, the rebuilt lines are those that the file gained', () => {
  const change = fc.record({ at: fc.nat(), removed: fc.nat(2), added: fc.nat(2), knowsFile: fc.boolean() });
  const property = fc.property(fc.array(change, { minLength: 1, maxLength: 8 }), (changes) => {
    const start = Array.from({ length: 20 }, (_, index) => `old(${index});`);
    const lines = [...start];
    let next = 0;
    const steps = changes.map(({ at, removed, added, knowsFile }) => {
      const [index, original] = [at % (lines.length - removed), `${lines.join('\n')}\n`];
      const before = lines.slice(index, index + removed + 1);
      const after = [before[0], ...Array.from({ length: added }, () => `fresh(${next++});`)];
      lines.splice(index, before.length, ...after);
      return edit('src/a.ts', before.join('\n'), after.join('\n'), knowsFile ? original : undefined);
    });
    const found = rebuilt(steps, null).evidence.files.flatMap((file) =>
      file.added.flatMap(({ text }) => text.split('\n')),
    );
    expect([...new Set(found)].sort()).toEqual(lines.filter((line) => !start.includes(line)).sort());
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
