import { expect, test } from 'vitest';
import { checksFor } from './support.js';

const idsFor = async (heading, rule) =>
  (await checksFor(`# Guide\n\n## ${heading}\n\n- ${rule}\n`, { 'a.ts': '', 'b.py': '' })).map(({ id }) => id);

test.each([
  ['Never commit without `Signed-off-by`.', 'signs-off'],
  ['Do not omit the `Signed-off-by` line.', 'signs-off'],
  ['Signed-off-by を省略しないこと', 'signs-off'],
  ['不要忘记 Signed-off-by', 'signs-off'],
  ['Omit the `Signed-off-by` line.', 'no-sign-off'],
  ['Remove any `Signed-off-by` line.', 'no-sign-off'],
  ["Sign-off isn't used here.", 'no-sign-off'],
  ['Do not write messages without a Conventional Commits prefix.', 'commit-conventional'],
  ["Don't write free text, use Conventional Commits.", 'commit-conventional'],
  ['Conventional Commits 以外は禁止', 'commit-conventional'],
  ['Conventional Commits に従い、句点は付けない', 'commit-conventional'],
  ['不要写长句，遵循 Conventional Commits', 'commit-conventional'],
  ['Write plain subjects instead of Conventional Commits.', 'commit-not-conventional'],
  ['Plain subjects are preferred over Conventional Commits.', 'commit-not-conventional'],
  ['Never add a prefix, e.g. that of Conventional Commits.', 'commit-not-conventional'],
  ['Conventional Commits prefixes are forbidden.', 'commit-not-conventional'],
  ['Conventional Commits ではなく普通の文で書く', 'commit-not-conventional'],
  ['提交信息不使用 Conventional Commits', 'commit-not-conventional'],
  ['Use the past tense rather than the imperative.', 'commit-past-tense'],
])('of commits, %j is drafted as %s', async (rule, id) => {
  expect(await idsFor('Commits', rule)).toEqual([id]);
});

test('a ban reaches each item of its list', async () => {
  expect((await idsFor('Commits', 'Do not amend, add `Co-authored-by`, or squash.')).sort()).toEqual([
    'no-amend',
    'no-attribution',
  ]);
});

test.each([
  ['Never commit without `Signed-off-by`.', 'signs-off'],
  ['Do not omit the `Signed-off-by` line of a commit.', 'signs-off'],
  ['Omit the `Signed-off-by` line of a commit.', 'no-sign-off'],
  ['Do not write commit messages without a Conventional Commits prefix.', 'commit-conventional'],
])('under no heading, %j is drafted as %s', async (rule, id) => {
  expect(await checksFor(rule)).toMatchObject([{ id }]);
});

test.each([
  ['Use nothing but single quotes.', ['single-quotes']],
  ['Replace single quotes with double quotes.', ['double-quotes']],
  ['Prefer double quotes to single quotes.', ['double-quotes']],
  ['シングルクォートではなくダブルクォート', ['double-quotes']],
  ['使用单引号而非双引号', ['single-quotes']],
  ['No trailing commas, single quotes', ['single-quotes']],
  ['Never use tabs, use 2 space indentation.', ['indentation']],
])('%j is drafted as %j', async (rule, ids) => {
  expect(await idsFor('Style', rule)).toEqual(ids);
});

test.each([
  'Rather than `make all`, run `make quick` before committing.',
  'Run `make quick` rather than `make all` before committing.',
  'コミット前に `make all` ではなく `make quick` を実行する',
  '提交前运行 `make quick` 而不是 `make all`',
])('%j does not ask for the command that it rejects', async (rule) => {
  const demands = (await checksFor(rule)).filter(({ quantifier }) => quantifier === 'must');
  expect(demands).toMatchObject([{ matcher: 'make quick' }]);
});

test.each([
  ['Commits', 'Do not remove `Signed-off-by` lines.'],
  ['Commits', 'Never strip `Co-authored-by` trailers.'],
  ['Commits', 'Never write a subject without a period.'],
  ['Commits', 'The repo does not require Conventional Commits.'],
  ['Commits', "We don't enforce a sign-off."],
  ['Commits', 'No sign-off is needed.'],
  ['Commits', 'Unlike upstream, which uses Conventional Commits, we write plain subjects.'],
  ['Rules', 'Nothing should be added to `src/util/`.'],
  ['Commits', 'Gitmoji is banned.'],
  ['Commits', 'Co-Authored-By を削除しない'],
  ['Style', 'Do not write comments in anything but English.'],
  ['Style', 'Comments need not be in English.'],
  ['Style', 'Remove Chinese comments.'],
  ['Style', 'Single quotes are forbidden.'],
  ['Style', 'Do not remove double quotes from old code.'],
  ['Style', 'No semicolons required.'],
  ['Style', 'Stop using camelCase for functions.'],
  ['Style', '`from __future__ import annotations` is forbidden.'],
  ['Style', 'Files: kebab-case is banned.'],
  ['Style', 'Guard clauses are discouraged.'],
  ['Style', '早期リターンは使わない'],
  ['Rules', 'Do not use TDD.'],
  ['Rules', 'Keep tests out of `src/__tests__/`.'],
  ['Rules', 'Maintainers update the CHANGELOG.md.'],
  ['Rules', 'コミット前に `make e2e` の実行は不要'],
  ['Never', 'Use `npm` instead of `pnpm`'],
  ['Optional', 'Run `make e2e` before committing.'],
  ['Deprecated commands', '`make old` - build the project'],
  ['Release process', 'Update the changelog.'],
])('under %j, %j asks for nothing that it mentions', async (heading, rule) => {
  expect(await idsFor(heading, rule)).toEqual([]);
});
