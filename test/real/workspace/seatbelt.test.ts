import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { tempRepo } from '../../support/repo.js';
import { benchOn, launch, sh } from '../../workspace/trial.js';

/** Asks the kernel for a process's arguments and variables, as `ps -E` does. */
const READ_VARIABLES = `
import ctypes, sys
size, text = ctypes.c_size_t(1 << 18), ctypes.create_string_buffer(1 << 18)
ctypes.CDLL(None).sysctl((ctypes.c_int * 3)(1, 49, int(sys.argv[1])), 3, text, ctypes.byref(size), None, 0)
print(b'=mauve' in text.raw)`;

describe.runIf(process.platform === 'darwin')('the rules that only a Mac can try', () => {
  const open = async () => (await benchOn(tempRepo({ 'a.c': 'int main() {}\n' }), { sandbox: 'seatbelt' })).hidden();

  test.each([
    ["Apple's git runs without a warning", '/usr/bin/git status --short; echo ok'],
    ["Apple's compiler runs", '/usr/bin/cc a.c && ./a.out && echo ok'],
    ['mktemp makes a folder', 'cd "$(/usr/bin/mktemp -d)" && touch a && echo ok'],
    ['bash 3 has here-documents', '/bin/bash -c "cat <<END\nok\nEND"'],
    ['a terminal can be opened', `/usr/bin/python3 -c 'import os; os.write(os.openpty()[1], b"a"); print("ok")'`],
    ['the root certificates can be read', 'grep -q "BEGIN CERTIFICATE" "$SSL_CERT_FILE" && echo ok'],
    ['HOME cannot be swapped for a link', 'rmdir "$HOME" 2>/dev/null || echo ok'],
  ])('%s', async (_, command) => expect(await sh(await open(), command)).toBe('ok'));

  test("the variables of the user's other processes cannot be read", async () => {
    const other = execa(process.execPath, ['-e', 'setTimeout(() => {}, 300_000)'], {
      env: { SECRET: 'mauve' },
      reject: false,
    });
    onTestFinished(() => void other.kill());
    const argv = ['/usr/bin/python3', '-c', READ_VARIABLES, String(other.pid)];
    expect((await execa(argv[0], argv.slice(1))).stdout).toBe('True');
    expect((await launch(await open(), '', { argv })).stdout).toBe('False\n');
  });
});
