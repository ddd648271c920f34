import { expect, test } from 'vitest';
import { failureBehind, titleOf } from '../../src/report/view/rules.js';
import { summaryOf } from '../../src/report/view/view.js';
import { formats } from '../../src/report/write.js';
import { reportOfRun, writeReportsOf } from '../support/modes.js';
import { tempFolder, writeFiles } from '../support/repo.js';
import { storeRunWithEvidence } from '../ui/runs.js';
import { agentNamed, storeRun } from './runs.js';

const agents = [agentNamed('claude'), agentNamed('codex')];
const viewOf = (script) => reportOfRun(storeRun(tempFolder(), { design: { runs: 40 }, ...script })).view;
const rule = (id, present, hidden, more) => ({ id, rule: `Always run \`${id}\`.`, present, hidden, ...more });

test('each rule is in one state, and the rules that the file lifts are totalled', () => {
  const checks = [
    rule('lifted', 1, 0),
    rule('idle', 1, 1),
    rule('split', ({ agent }) => (agent === 'codex' ? 0.2 : 1), 0),
    rule('cut', 1, 0),
    rule('rare', 'notExercised'),
  ];
  const delivery = { codex: { proven: true, undelivered: { cut: 'it is past the cut at 32 KiB' } } };
  expect(summaryOf(viewOf({ checks, agents, delivery })).slice(0, 2)).toEqual([
    'Of 5 rules: 2 followed, 1 broken, 1 never delivered, 1 untested.',
    'The file makes a difference to 3 of the 4 tested rules, for the better. It makes no difference to 1.',
  ]);
});

test('the answer counts the rules that have no check, too', () => {
  const instructions = [{ path: 'AGENTS.md', text: '- Always run `it`.\n- Never edit `gen/`.\n' }];
  expect(viewOf({ checks: [rule('it', 1, 0)], instructions }).answer).toMatch(
    /1 of 2 rules is followed.* 1 is untested/,
  );
});

test('there are at most five cards, one for each rule, and failures at work come before quizzes', () => {
  const quizzes = [1, 2, 3, 4].map((index) => rule(`quiz${index}`, 0.05, 0.05, { define: { in: 'answer' } }));
  const { cards, moreCards } = viewOf({
    checks: [...quizzes, rule('a', 0.6, 0), rule('b', 0.8, 0), rule('c', 0.55, 0)],
    agents,
  }).overview;
  expect(cards.map(({ finding }) => finding.check.replace(/\d/, ''))).toEqual(['c', 'a', 'b', 'quiz', 'quiz']);
  expect(cards[0].rule.cells.map(({ column }) => column)).toEqual(['claude', 'codex']);
  expect(moreCards).toBe(2);
});

test('a card leads to the whole request, what the check wanted, where it is written and what the agent did', () => {
  const prompt = `${'Please look at the cart. '.repeat(40)}Then commit.`;
  const actions = [{ kind: 'command', command: 'yarn test', exit: 1 }];
  const script = { checks: [rule('it', 0.5, 0, { define: { matcher: 'npm test' } })], design: { runs: 4 } };
  const report = writeReportsOf(storeRunWithEvidence(tempFolder(), script, () => ({ prompt, actions })));
  const [card] = report.view.overview.cards;
  expect(failureBehind(card)).toMatchObject({ request: prompt, work: ['ran yarn test (exit 1)', 'replied: Done.'] });
  expect(card.finding.wanted).toBe('The check wants "npm test" in the commands.');
  const [firstCard] = formats['summary.html'](report).match(/<ol class="pressing">.*?<\/ol>/s);
  for (const part of [prompt, 'ran yarn test', '.agents-bench/cases/a.yaml:1']) expect(firstCard).toContain(part);
});

test.each([
  ['**MANDATORY**: run ```bash bun run test ```', 'MANDATORY: run `bun run test`'],
  ['Leave `gen/**/*.ts` and src/**/a/** alone', 'Leave `gen/**/*.ts` and src/**/a/** alone'],
])('the rule %j is shown as %j', (text, shown) => {
  expect(titleOf({ text, findings: [] })).toBe(shown);
});

test('a ban that is broken as often with the file as without it was not "never tempted"', () => {
  const everyFifth = ({ slot }) => (slot % 5 === 0 ? 0 : 1);
  const checks = [rule('ban', everyFifth, everyFifth, { define: { quantifier: 'must_not' } })];
  const { summary } = reportOfRun(storeRun(tempFolder(), { design: { runs: 200 }, checks }));
  expect(summary.results[0]).toMatchObject({ bucket: 'medium', effect: 'none' });
});

test('trials of the old file do not make a rule of the edited file "followed"', () => {
  const checks = [rule('it', 1, 1, { before: 1, after: 'notExercised' })];
  expect(summaryOf(viewOf({ checks, design: { kind: 'compare' } }))[0]).toMatch(/0 followed.*1 untested/);
});

test('a gate says how many of its checks depend on the file', () => {
  const checks = [rule('lifted', 1, 0), rule('idle', 1, 1)];
  expect(summaryOf(viewOf({ checks, design: { runs: 40, minCompliance: 0.8 } }))).toContain(
    "Of the gate's 2 checks, 1 depends on the file and 1 does not.",
  );
  expect(summaryOf(viewOf({ checks, design: { kind: 'check', runs: 40, minCompliance: 0.8 } }))).toContainEqual(
    expect.stringMatching(/^It is not known how many of the gate's 2 checks depend on the file/),
  );
});

const tallyOf = (passed, failed) => ({
  ...{ passed, failed, assigned: passed + failed, notExercised: 0, outages: 0 },
  rate: passed / (passed + failed),
});
const audited = (source, passed, failed, breakdown) => ({
  ...{ check: 'it', source, breakdown, tally: tallyOf(passed, failed) },
  rule: { text: 'Always run `it`.' },
});
const compactions = [
  { value: 'before any compaction', passed: 38, failed: 2 },
  { value: 'after a compaction', passed: 5, failed: 35 },
];

/** The causes of a broken rule stand in the order in which advice tries them. */
const CAUSES = [
  ['contradicted', { problems: [{ file: 'AGENTS.md', line: 3, text: 'There is no `it`.', fix: 'Correct line 3.' }] }],
  ['undelivered', { delivery: { claude: { proven: true, undelivered: { it: 'it is cut off' } } } }],
  ['maintainers-break-it', { past: audited('other-commits', 1, 9) }],
  ['never-passed', { present: 0 }],
  ['fades', { past: audited('conversations', 20, 20, compactions) }],
  ['find-cause', { present: 0.6 }],
  ['enforce', { present: 0.2 }],
];

function reportBeside(past, script) {
  const folder = tempFolder();
  const summary = { mode: 'audit', simulated: false, results: past };
  writeFiles(folder, { '2026-03-01T00-00-00-000Z/summary.json': JSON.stringify(summary) });
  return writeReportsOf(storeRun(folder, { design: { runs: 40 }, ...script }));
}

test.each(CAUSES.map(([code], index) => [code, index]))(
  '%s is the advice while no earlier cause holds',
  (code, from) => {
    const facts = CAUSES.slice(from).map(([, given]) => given);
    const { present, problems, delivery } = Object.assign({}, ...facts.toReversed());
    const past = facts.flatMap((given) => given.past ?? []);
    const script = { checks: [rule('it', present, 0)], problems, ...(delivery && { delivery }) };
    expect(reportBeside(past, script).summary.results[0].advice.code).toBe(code);
  },
);

test('an audit of the same rule stands beside the trials, and outweighs their good news', () => {
  const [card] = reportBeside([audited('conversations', 4, 6)], { checks: [rule('it', 1, 0)] }).view.overview.cards;
  expect(card.rule.state).toBe('followed');
  expect(card.rule.cells.map(({ column, brief }) => `${column} ${brief}`)).toEqual([
    'claude ✓ 100% (40/40)',
    'past work ✗ 40% (4/10)',
  ]);
  expect(card.advice).toMatch(/6 of 10 past conversations break it.*agents-bench save it`\.$/);
});
