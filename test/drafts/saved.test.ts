import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { entriesOf } from '../../src/drafts/checks.js';
import { saveChecks } from '../../src/drafts/saved.js';
import { tempFolder } from '../support/repo.js';
import { draftsFor } from './support.js';

const OWN = '# Mine\n- { id: mine, must: café }\n';
const addCheck = async (root, file) => saveChecks(root, file, entriesOf((await draftsFor('- Never rebase')).rules, []));

test.each([
  ['CRLF and a byte order mark', Buffer.from(`\uFEFF${OWN.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', Buffer.from(`\uFEFF${OWN}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${OWN}`, 'utf16le').swap16()],
])('a file saved with %s keeps its bytes when a check is added', async (_, bytes) => {
  const root = tempFolder({ 'rules.yaml': bytes });
  await addCheck(root, 'rules.yaml');
  const saved = readFileSync(join(root, 'rules.yaml'));
  expect([saved.subarray(0, bytes.length), saved.length > bytes.length]).toEqual([bytes, true]);
});

test('the file is replaced in one step, and keeps its mode and the link that leads to it', async () => {
  const root = tempFolder({ 'shared.yaml': OWN });
  const [target, link] = [join(root, 'shared.yaml'), join(root, 'rules.yaml')];
  symlinkSync('shared.yaml', link);
  chmodSync(target, 0o600);
  const { ino } = statSync(target);
  await addCheck(root, 'rules.yaml');
  expect(statSync(target).ino).not.toBe(ino);
  expect([lstatSync(link).isSymbolicLink(), statSync(target).mode & 0o777]).toEqual([true, 0o600]);
  expect(readFileSync(target, 'utf8')).toContain('no-rebase');
});

test('a rule in curly quotes is saved', async () => {
  const root = tempFolder();
  await saveChecks(root, 'rules.yaml', entriesOf((await draftsFor('- “Never commit secrets to the repo”')).rules, []));
  expect(readFileSync(join(root, 'rules.yaml'), 'utf8')).toContain("rule: '“Never commit secrets to the repo”'");
});
