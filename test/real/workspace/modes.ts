import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, vi } from 'vitest';
import { findProgram } from '../../../src/workspace/isolation/toolchains.js';
import { tempFolder } from '../../support/repo.js';
import { defaults } from '../../workspace/trial.js';

export const IS_LINUX = process.platform === 'linux';
export const SANDBOX = IS_LINUX ? 'bubblewrap' : 'seatbelt';
const NO_COPIES = { entries: 0, bytes: 0 };

/** Puts a bubblewrap on PATH that, like those before 0.10, knows no overlays. */
export function useOldBubblewrap() {
  const bwrap = `#!/bin/sh
for word; do [ "$word" = --overlay-src ] && { echo 'bwrap: Unknown option --overlay-src' >&2; exit 1; }; done
exec '${findProgram('bwrap')}' "$@"`;
  const folder = tempFolder({ bwrap });
  for (const path of [folder, join(folder, 'bwrap')]) chmodSync(path, 0o755);
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
}

/** In each way that this system's sandbox can lay out files. */
export function withAndWithoutOverlays(tests) {
  afterEach(() => vi.unstubAllEnvs());
  if (!IS_LINUX) return describe('Seatbelt', () => tests(SANDBOX, false));
  describe('bubblewrap with overlays', () => {
    beforeEach(() => {
      defaults.copyLimit = NO_COPIES;
      return () => (defaults.copyLimit = undefined);
    });
    tests('bubblewrap', true);
  });
  describe('bubblewrap with copies', () => tests('bubblewrap', false));
  describe('bubblewrap without overlays', () => {
    beforeEach(useOldBubblewrap);
    tests('bubblewrap', false);
  });
}
