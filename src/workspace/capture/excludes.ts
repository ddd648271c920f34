import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { askCheckout } from '../../checkout.js';
import { isInstructionPath } from '../../instructions/names.js';
import { decodeText } from '../../text/decode.js';
import { isOwnMaterial } from '../concealed.js';

/**
 * Reads the user's global excludes file and then `.git/info/exclude`. Trials can see these patterns, so comments and
 * the names of instruction files are left out.
 */
export async function excludesOfCheckout(root: string): Promise<string[]> {
  const usual = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git/ignore');
  const texts = await Promise.all(
    [
      ['config', '--type=path', '--default', usual, 'core.excludesFile'],
      ['rev-parse', '--git-path', 'info/exclude'],
    ].map(async (question) => {
      const file = (await askCheckout(root, question)).toString().replace(/\n$/, '');
      return readFile(resolve(root, file)).then(decodeText, () => '');
    }),
  );
  return texts
    .flatMap((text) => text.split(/\r?\n/))
    .filter((line) => line.trim() !== '' && !line.startsWith('#'))
    .filter((line) => !isInstructionPath(line.trim()) && !isOwnMaterial(line.trim()));
}
