import { execa } from 'execa';
import { expect, it } from 'vitest';

it('keeps excerpts without the texts that they were cut from', async () => {
  const script = `
    import { excerptOf } from '${new URL('../../dist/checks/excerpt.js', import.meta.url).href}';
    const itemOf = (index) => ({ text: Buffer.alloc(500_000, \`reply \${index} \`).toString(), place: 'answer' });
    console.log(Array.from({ length: 200 }, (_, index) => excerptOf(itemOf(index))).length);`;
  const { stdout } = await execa(process.execPath, ['--max-old-space-size=50', '--input-type=module', '-e', script]);
  expect(stdout).toBe('200');
});
