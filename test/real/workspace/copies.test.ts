import { existsSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempRepo, writeFiles } from '../../support/repo.js';
import { benchOn, sh } from '../../workspace/trial.js';
import { IS_LINUX } from './modes.js';

test.runIf(IS_LINUX)(
  'in a small repo, folders can be renamed and removed, and a large shared one is still private',
  async () => {
    const root = tempRepo({ '.gitignore': 'node_modules\ntarget\n', 'src/a.ts': 'a\n' });
    writeFiles(root, { 'node_modules/x/index.js': '', 'target/large': '', 'target/small': '' });
    truncateSync(join(root, 'target/large'), 2 ** 30);
    const bench = await benchOn(root, { sandbox: 'bubblewrap', prepare: 'touch target/built' });

    const first = await bench.hidden();
    await sh(first, 'git mv src lib && rm -rf node_modules && rm target/small target/built && mountpoint target');
    expect((await first.changes()).files).toMatchObject([
      { path: 'lib/a.ts', change: 'added' },
      { path: 'src/a.ts', change: 'deleted' },
    ]);
    await first.close();

    const found = await sh(await bench.hidden(), 'echo src/* node_modules/* target/*; git status --short');
    expect(found).toBe('src/a.ts node_modules/x target/built target/large target/small');
    expect(['target/small', 'target/built'].map((path) => existsSync(join(root, path)))).toEqual([true, false]);
  },
);
