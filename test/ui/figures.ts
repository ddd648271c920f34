export const estimate = {
  calls: [40, 1200],
  judgeCalls: [0, 30],
  tokens: [1_200_000, 9_000_000],
  paddingTokens: [500_000, 2_000_000],
  cost: [4, 60],
  seconds: [600, 7200],
  basis: 'assumed',
  notes: ['The budget stops it at $20.'],
};

export const progress = { calls: 14, cost: 1.2, running: 4, done: 12, expected: 48, secondsLeft: 310 };
