import { test } from 'vitest';
import { expectTrueVerdicts } from '../../checks/sequences/play.js';
import { withAndWithoutOverlays } from './modes.js';

withAndWithoutOverlays((sandbox) => {
  test(
    'random edits, commands, commits, stashes and branches never get a false verdict',
    () => expectTrueVerdicts(sandbox, 150),
    process.env.SEQUENCES ? 0 : undefined,
  );
});
