import { test } from 'vitest';
import { expectTrueVerdicts } from './sequences/play.js';

test(
  'random edits, commands, commits, stashes and branches never get a false verdict',
  () => expectTrueVerdicts('none', 60),
  process.env.SEQUENCES ? 0 : undefined,
);
