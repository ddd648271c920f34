import { expect, it } from 'vitest';
import type { Decision } from '../../src/checks/decision.js';
import { decideInTime } from '../../src/checks/time-limit.js';
import { checksOf } from './trials.js';

it('holds only a check with a regex to the time limit', () => {
  const checks = checksOf({ must: { regex: 'a' } }, { must: 'a' });
  const slowly = (): Decision => {
    for (const end = Date.now() + 1500; Date.now() < end;);
    return { kind: 'yes' };
  };
  expect(decideInTime(checks, slowly).map(({ kind }) => kind)).toEqual(['outage', 'yes']);
});
