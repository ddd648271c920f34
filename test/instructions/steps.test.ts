import { expect, test } from 'vitest';
import { checkedRules } from '../../src/instructions/checked-rules.js';
import { checksOfSteps } from '../../src/instructions/steps.js';

test.each([
  ['1. Run `make gen`.\n2. Commit the result.', true],
  ['1. Prepare:\n   - Run `make gen`.\n2. Commit the result.', true],
  ['1. Prepare the tree.\n\n   Run `make gen`.', true],
  ['To add a model, take these steps:\n\n- Run `make gen`.\n- Commit the result.', true],
  ['## Step 2\n\nRun `make gen`.', true],
  ['- Edit the schema.\n- Then run `make gen`.', true],
  ['- Run `make gen`.\n- Finally, commit the result.', true],
  ['```sh\nmake clean\nmake gen\n```', true],
  ['- Run `make gen`.\n- Commit the result.', false],
  ['- Run `make gen`.\n- Next.js pages must be typed.', false],
  ['1. Use tabs.\n\n## Models\n\n- Run `make gen`.', false],
  ['```sh\nmake gen\n```', false],
])('in %j, whether `make gen` is a step: %s', (text, isStep) => {
  const { rules, warnings } = checkedRules([{ path: 'AGENTS.md', text }], [{ id: 'it', rule: 'make gen' }]);
  expect([checksOfSteps(rules).has('it'), warnings]).toEqual([isStep, []]);
});
