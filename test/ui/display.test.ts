import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { storeRun } from '../report/runs.js';
import { hostileSamples, samples } from '../report/samples.js';
import { cli } from '../support/cli.js';
import { tempFolder } from '../support/repo.js';
import { estimate } from './figures.js';

async function replay(script, options = {}) {
  const { folder } = storeRun(tempFolder(), script);
  const program = fileURLToPath(new URL('fixtures/replay.js', import.meta.url));
  const args = [program, JSON.stringify({ folder, estimate, options })];
  return { folder, ...(await execa(process.execPath, args, { stdin: 'ignore', stripFinalNewline: false })) };
}

describe('off a terminal', () => {
  test('the result goes to stdout, and 2,000 trials take ten lines of stderr', async () => {
    const { stdout, stderr } = await replay({ checks: [{ id: 'one', present: 1 }], design: { runs: 1000 } });
    expect(stdout).toMatch(/^Is your instruction file working\? [^]*\nSeal: abc\n$/);
    expect(stderr).toMatch(/^Plan: compliance/);
    expect(stderr.match(/ trials, /g)).toHaveLength(10);
    expect(stderr).toContain('2,000 trials, 2,000 calls');
  });

  test('with json, stdout is summary.json', async () => {
    const { stdout, stderr, folder } = await replay(samples.compliance, { json: true });
    expect(stdout).toBe(readFileSync(`${folder}/summary.json`, 'utf8'));
    expect(stderr).toContain('Seal: abc');
  });

  test("a dry run's plan is its result", async () => {
    expect(await replay(samples.check, { dryRun: true })).toMatchObject({
      stdout: expect.stringContaining('Plan: check'),
      stderr: '',
    });
    expect(JSON.parse((await replay(samples.check, { dryRun: true, json: true })).stdout)).toMatchObject({ estimate });
  });

  test.each(Object.entries(hostileSamples))(
    'no text of %s is a command to a terminal or a CI runner',
    async (_, script) => {
      const { stdout, stderr } = await replay(script);
      expect(stdout).toContain('漢字');
      expect(stderr).toContain('forged');
      expect(stdout + stderr).not.toMatch(/^\s*::|##\[|(?!\n)\p{Cc}|\p{Bidi_Control}/mu);
    },
  );

  test('view prints the result', async () => {
    const { folder } = storeRun(tempFolder(), samples.compliance);
    expect(await cli(tempFolder(), ['view', folder])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('Very low'),
    });
    expect(await cli(tempFolder(), ['view'])).toMatchObject({ exitCode: 2, stdout: '' });
  });
});
