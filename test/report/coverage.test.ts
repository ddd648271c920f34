import { expect, test } from 'vitest';
import { annotationsOf } from '../../src/github/annotations.js';
import { formats } from '../../src/report/write.js';
import { Browser } from '../../src/ui/browse/browser.js';
import { renderBlocks } from '../../src/ui/layout/render.js';
import { resultBlocks } from '../../src/ui/run/result.js';
import { tempFolder } from '../support/repo.js';
import { openScreen } from '../ui/screen.js';
import { agentNamed, storeRun } from './runs.js';
import { samples } from './samples.js';
import { reportOfRun, summarize } from '../support/modes.js';

const stored = (script) => storeRun(tempFolder(), { design: { runs: 6 }, ...script });
const coverageOf = (script) => summarize(stored(script)).coverage;
const counts = (rules, more) => ({ rules, watched: 0, judged: 0, asked: 0, untested: 0, ...more });
const fileOf = (text) => [{ path: 'AGENTS.md', text }];
const watched = (id, rule, more) => ({ id, rule, present: 1, ...more });
const asked = (id, rule, more) => watched(id, rule, { define: { in: 'answer' }, ...more });
const judged = (id, rule) => watched(id, rule, { define: { matcher: { judge: 'Is it?' } } });

/** What people read: the terminal, its browser, Markdown, the page, JUnit and annotations. */
async function viewsOf(run) {
  const report = reportOfRun(run);
  const { view } = report;
  const canvas = { width: 400, height: 60, colour: false };
  return {
    terminal: renderBlocks(resultBlocks(view), canvas).join('\n'),
    browser: await openScreen(Browser, report, canvas).press(),
    markdown: formats['summary.md'](report),
    page: formats['summary.html'](report),
    others: [formats['junit.xml'](report), ...annotationsOf(view)].join('\n'),
  };
}

test('each rule counts once, under its best kind, however many checks and agents it has', () => {
  const checks = [
    ...[asked('a1', 'Use tabs.'), judged('a2', 'Use tabs.'), watched('a3', 'Use tabs.')],
    ...[asked('b1', 'Keep prices in cents.'), judged('b2', 'Keep prices in cents.')],
    ...[asked('c1', 'Run `make docs`.'), asked('c2', 'Run `make docs`.'), watched('unquoted')],
  ];
  const instructions = fileOf('- Use tabs.\n- Keep prices in cents.\n- Run `make docs`.\n- Never push.\n');
  const agents = [agentNamed('claude'), agentNamed('codex')];
  expect(coverageOf({ checks, instructions, agents })).toEqual({
    rules: 4,
    watched: 1,
    judged: 1,
    asked: 1,
    untested: 1,
  });
});

test.each([
  [
    'two rules share a line',
    'Never use tabs in\nthis repo. Always run the\nlinter.\nNever push.',
    'Never use tabs in this repo.',
    3,
    1,
  ],
  [
    'a fence holds the text of another rule',
    'Before a commit, run:\n\n```sh\nmake a\n```\n\n# Other\n\n```sh\nmake a\n```',
    'Before a commit',
    2,
    1,
  ],
  ['a quote runs on into the next rule', '- Use tabs.\n- Never push.\n- Never pull.', 'Use tabs. Never push.', 3, 2],
  ['the quoted text reads like prose', 'The sky is blue here.\n\n- Never push.', 'The sky is blue', 2, 1],
])('checks are matched to rules exactly where %s', async (_, text, quote, rules, tested) => {
  const run = stored({ checks: [watched('it', quote)], instructions: fileOf(text) });
  expect(summarize(run).coverage).toEqual(counts(rules, { watched: tested, untested: rules - tested }));
  expect((await viewsOf(run)).terminal).toContain(
    `Of ${rules} rules: ${tested} followed, 0 broken, 0 never delivered, ${rules - tested} untested.`,
  );
});

test.each([
  ['was never exercised', { present: 'notExercised', hidden: 1 }, {}],
  ['met only outages', { present: 'outage' }, {}],
  ['is undelivered', {}, { delivery: { claude: { proven: true, undelivered: { it: 'cut off' } } } }],
])('a check that %s does not count for its rule', (_, outcomes, script) => {
  const checks = [
    watched('it', 'Use tabs.', { case: 'both', ...outcomes }),
    watched('other', undefined, { case: 'both' }),
  ];
  expect(coverageOf({ checks, ...script })).toEqual(counts(1, { untested: 1 }));
  expect(coverageOf({ checks: [...checks, asked('quiz', 'Use tabs.')], ...script })).toEqual(counts(1, { asked: 1 }));
});

test('a plan without its imported documents still counts the rules that it quotes from them', () => {
  const rules = { it: { file: 'docs/a.md', line: 9, endLine: 9, text: 'Use tabs.', tokens: 3 } };
  const script = { checks: [watched('it', 'Use tabs.')], instructions: fileOf('- Never push.\n'), rules };
  expect(coverageOf(script)).toEqual(counts(2, { watched: 1, untested: 1 }));
});

test('a file too large to be split into rules does not stop the report', () => {
  expect(coverageOf({ checks: [watched('it')], instructions: fileOf('a'.repeat(3e6)) })).toEqual(counts(0));
});

test.each(['compliance', 'check', 'decay', 'ablate', 'improve', 'compare'])(
  'every view of %s counts the rules, and never calls an asked one followed',
  async (mode) => {
    const { checks, ...script } = samples[mode];
    const run = storeRun(tempFolder(), {
      ...script,
      checks: checks.map((check) => ({ ...check, define: { in: 'answer' } })),
    });
    const { coverage, results } = summarize(run);
    expect(new Set(results.map(({ kind }) => kind))).toEqual(new Set(['asked']));
    expect(coverage.asked).toBeGreaterThan(0);

    const { others, ...headlined } = await viewsOf(run);
    const line = `0 watched by a script, 0 judged by an AI model, ${coverage.asked} where the agent was only asked.`;
    for (const view of Object.values(headlined)) expect(view).toContain(line);
    expect(headlined.terminal).toContain(`Of ${coverage.rules} rules: 0 followed, 0 broken,`);
    for (const view of [others, ...Object.values(headlined)])
      expect(view.replace(/\b0(<\/b>)? followed/, '')).not.toMatch(/follow|Leave it alone/i);
  },
);

test('what the agent knows is listed apart from what it follows', async () => {
  const { terminal } = await viewsOf(stored({ checks: [asked('quiz', 'Use tabs.'), watched('work', 'Never push.')] }));
  expect(terminal).toMatch(/Followed: .*\n +Never push[^]*Only asked about: .*\n +Use tabs[^]*Knows: known 90%/);
});
