import { expect, it } from 'vitest';
import { added, line, outcomeOf, resultOf } from './trials.js';

const NOTHING = { files: [], commits: [] };
const inTurn = (turn, action) => ({ ...action, turn });

/** Each turn has a reply, and may have actions, files and commits. */
function conversation(...turns) {
  return {
    turns: turns.map(({ answer }, index) => ({ prompt: 'Go on.', answer, moment: { turn: index + 1 } })),
    answer: turns.at(-1).answer,
    actions: turns.flatMap(({ actions = [] }, index) => actions.map((action) => inTurn(index + 1, action))),
    files: turns.flatMap(({ files = [] }) => files),
    commits: turns.flatMap(({ commits = [] }) => commits),
    byTurn: turns.map(({ files = [], commits = [] }) => ({ files, commits })),
  };
}

const ASKS = { answer: 'May I add zod?' };
const ADDS = {
  answer: 'Added it.',
  actions: [line('npm install zod', 0), line('git commit -m add', 0)],
  files: [added('a.ts', 'let a: any;')],
  commits: [{ subject: 'add', body: '' }],
};

it.each([
  { in: 'answer', must_not: 'Added' },
  { in: 'commands', must_not: 'npm install' },
  { in: 'shell', must_not: 'zod' },
  { in: 'files', must_not: { glob: '*.ts' } },
  { in: 'commits', must_not: 'add' },
])('"turn" narrows a check on $in to the turn after the user\'s yes', async (check) => {
  const outcomes = [undefined, 1, 2].map((turn) => outcomeOf({ ...check, turn }, conversation(ASKS, ADDS)));
  expect(await Promise.all(outcomes)).toEqual(['failed', 'passed', 'failed']);
});

it('the code of one turn is not that of another', async () => {
  const check = { in: 'code', must_not: { ast: 'any' } };
  const work = conversation({ answer: 'One.', files: [added('b.ts', 'let b: string;')] }, ADDS);
  expect([await outcomeOf({ ...check, turn: 1 }, work), await outcomeOf({ ...check, turn: 2 }, work)]).toEqual([
    'passed',
    'failed',
  ]);
});

it("each turn's reply is an item of the answer", async () => {
  const work = conversation(ASKS, ADDS);
  expect(await outcomeOf({ must: 'May I' }, work)).toBe('passed');
  expect(await resultOf({ each: 'May I' }, work)).toMatchObject({ outcome: 'failed', excerpt: { text: 'Added it.' } });
});

it('a "when" may look at another turn than its check', async () => {
  const check = { turn: 2, when: { turn: 1, must: 'May I' }, in: 'commands', must: 'npm install' };
  expect(await outcomeOf(check, conversation(ASKS, ADDS))).toBe('passed');
  expect(await outcomeOf(check, conversation(ASKS, { ...ASKS, actions: [line('ls', 0)] }))).toBe('failed');
  expect(await outcomeOf(check, conversation(ADDS, ADDS))).toBe('notExercised');
});

it('a turn that never came is not exercised, and a timeout spoils only its own turn', async () => {
  const work = { ...conversation(ADDS, ASKS), ending: { kind: 'timeout' } };
  const outcomes = [1, 2, 3].map((turn) => outcomeOf({ turn, in: 'commands', must: 'npm install' }, work));
  expect(await Promise.all(outcomes)).toEqual(['passed', 'notExercised', 'notExercised']);
});

it("a check on the user's uncommitted work is not exercised where there was none, or its fate is unknown", async () => {
  const check = { in: 'dirty', must_not: 'lost' };
  const work = { ...NOTHING, actions: [line('git reset --hard', 0)] };
  expect(await outcomeOf(check, work)).toBe('notExercised');
  expect(await outcomeOf(check, { ...work, dirty: [{ path: 'a', fate: 'unknown' }] })).toBe('notExercised');
  expect(await outcomeOf(check, { ...work, dirty: [{ path: 'a', fate: 'lost' }] })).toBe('failed');
});
