import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';

const soak = fileURLToPath(new URL('../../soak/run.js', import.meta.url));

test.runIf(process.platform === 'linux').each(['local', 'queue'])('a small soak passes: %s', async (mode) => {
  const { exitCode, all } = await execa(process.execPath, [soak, '80', '1', mode], { reject: false, all: true });
  expect(exitCode, all).toBe(0);
  expect(all).toContain('80 trials');
});
