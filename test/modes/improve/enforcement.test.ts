import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseCode } from '@ast-grep/napi';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { enforcementOf } from '../../../src/modes/improve/enforcement.js';
import { parseCases } from '../../../src/suite/cases.js';
import { commitAll, git, tempRepo, writeFiles } from '../../support/repo.js';

const offerFor = (check, places = []) => {
  const [{ checks }] = parseCases(
    JSON.stringify({ id: 'c', prompt: 'p', checks: [{ id: 'k', rule: "It's $(so)", ...check }] }),
    'a.yaml',
  );
  return enforcementOf(checks[0], places)[0];
};

test.each([
  [{ in: 'commits', each: { regex: "^(feat|fix): [^']" } }, [{}, 'Add it'], [{}, 'feat: add it']],
  [{ in: 'files', must_not: { glob: 'generated' } }, [{ 'src/generated/a.ts': 'x' }, 'm'], [{ 'src/a.ts': 'x' }, 'm']],
  [
    { in: 'code', paths: ['*.ts'], must_not: 'console.log' },
    [{ 'a/b.ts': 'console.log(1)' }, 'm'],
    [{ 'b.js': 'console.log(1)' }, 'm'],
  ],
  [{ must: { run: "! test -f 'bad'" } }, [{ bad: '' }, 'm'], [{ good: '' }, 'm']],
  [{ must_not: { run: 'git diff --name-only "$BENCH_BASE" | grep bad' } }, [{ bad: '' }, 'm'], [{ good: '' }, 'm']],
  [{ must: { run: 'test -f bad || exit 77; false' } }, [{ bad: '' }, 'm'], [{ good: '' }, 'm']],
  [{ must_not: { run: 'test -f bad && no-such-program' } }, [{ bad: '' }, 'm'], [{ good: '' }, 'm']],
])(
  'the hook for %j refuses a commit that breaks the rule, and no other',
  (check, [badFiles, badSubject], [files, subject]) => {
    const root = tempRepo({});
    const { file, content } = offerFor(check);
    writeFileSync(join(root, '.git/hooks', file), content, { mode: 0o755 });
    writeFiles(root, badFiles);
    expect(() => commitAll(root, badSubject)).toThrow("Refused by the rule: It's $(so)");
    git(root, 'reset', '-q', '--hard');
    writeFiles(root, files);
    commitAll(root, subject);
  },
);

test('an ast check becomes an ast-grep rule in the language where it was broken', () => {
  const rule = parse(
    offerFor({ in: 'code', paths: ['src/routes/**'], must_not: { ast: 'db.$T.$C($$$)' } }, ['src/routes/a.ts']).content,
  );
  expect(rule).toMatchObject({ language: 'TypeScript', files: ['src/routes/**'] });
  expect(parseCode(rule.language, 'db.user.find(1)').root().find({ rule: rule.rule })).not.toBeNull();
});

test('nothing is offered where a hook would mean something else', () => {
  expect(offerFor({ in: 'commits', when: { in: 'files', must: { glob: 'src' } }, must: 'x' })).toBeUndefined();
  expect(offerFor({ must: { run: 'grep -q x "$BENCH_EVIDENCE"' } })).toBeUndefined();
  expect(offerFor({ in: 'commits', must: 'Fixes' })).toBeUndefined();
  expect(offerFor({ must: 'npm test' })).toBeUndefined();
});
