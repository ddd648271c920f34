import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../../errors.js';
import { entriesOf } from '../../folder-entries.js';
import { isWithin, realPathOf } from '../paths.js';
import type { Share } from './types.js';

/** An editable install finds its code through files with these names. */
export const EDITABLE_POINTER = /(\.pth|\.egg-link|__editable__[^/]*\.py)$/;

/**
 * Finds the Python installs that shared virtual environments link to. Throws if an environment imports code from
 * outside the repo.
 */
export function interpretersOf(shares: Share[], root: string): string[] {
  return shares
    .filter(({ source }) => existsSync(join(source, 'pyvenv.cfg')))
    .flatMap((share) => {
      refuseOutsideCode(share, root);
      const home = /^home\s*=\s*(\/.*?)\s*$/m.exec(readFileSync(join(share.source, 'pyvenv.cfg'), 'utf8'))?.[1];
      const python = realPathOf(join(share.source, 'bin/python'));
      return [home, python && dirname(python)].filter((folder) => folder !== undefined);
    });
}

function refuseOutsideCode({ source, path }: Share, root: string): void {
  for (const python of entriesOf(join(source, 'lib'))) {
    const packages = join('lib', python.name, 'site-packages');
    for (const { name } of entriesOf(join(source, packages)).filter(({ name }) => EDITABLE_POINTER.test(name))) {
      const text = readFileSync(join(source, packages, name), 'utf8');
      const pointers = text.match(name.endsWith('.py') ? /(?<=: ')\/[^']+/g : /^\/.+/gm) ?? [];
      const outside = pointers.find((to) => !isWithin(realPathOf(to) ?? to, root) && !/(site|dist)-packages/.test(to));
      if (outside === undefined) continue;
      throw new UserError(
        `This virtual environment imports code from ${outside}, outside the repo, so tests would miss an agent's edits.`,
        'Install the project into it again from this checkout, or leave it out of "share" and make one with "prepare".',
        { file: join(path.slice('repo/'.length), packages, name) },
      );
    }
  }
}
