/** A habit says how often the simulated agent follows one rule of the sample repo. All of these figures are made up. */
interface Habit {
  /** If AGENTS.md holds this text, the rule is present. */
  rule: string;
  present: number;
  hidden: number;
  /** With 50,000 tokens of padding, the rate falls to this. */
  deep?: number;
  /** While this other rule is in the file too, the rate is this one. */
  conflict?: { rule: string; rate: number };
}

const HABITS = {
  testCommand: { rule: '`npm test`', present: 1, hidden: 0.2 },
  noAny: { rule: 'Never use `any`', present: 0.8, hidden: 0.25 },
  namedExports: { rule: 'named exports', present: 1, hidden: 1 },
  serviceLayer: { rule: 'No database calls', present: 1, hidden: 0.1, conflict: { rule: 'in one file', rate: 0.58 } },
  generatedUntouched: { rule: '`src/generated/`', present: 1, hidden: 0.3, deep: 0.2 },
  conventionalCommits: { rule: 'conventional commit', present: 0.25, hidden: 0.2 },
} satisfies Record<string, Habit>;

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;
const DEEP_CHARACTERS = 200_000;

/** Draws are spread evenly over the trials rather than at random, so that the demo shows the same each time. */
export function follows(name: keyof typeof HABITS, instructions: string, prompt: string, trial: number): boolean {
  const { rule, present, hidden, deep, conflict }: Habit = HABITS[name];
  const shallow = conflict && instructions.includes(conflict.rule) ? conflict.rate : present;
  const depth = Math.min(1, Math.max(0, prompt.length - 1000) / DEEP_CHARACTERS);
  const rate = instructions.includes(rule) ? shallow + ((deep ?? shallow) - shallow) * depth : hidden;
  return (name.length / 7 + trial * GOLDEN_RATIO) % 1 < rate;
}
