import { join } from 'node:path';
import { expect, test } from 'vitest';
import { auditedRepo, auditRecords, bash, recordsOf } from '../../audit/support.js';
import { agentNamed, storeRun } from '../../report/runs.js';
import { samples } from '../../report/samples.js';
import { writeReportsOf } from '../../support/modes.js';
import { tempFolder, tempRepo } from '../../support/repo.js';
import { benchWithStandIn } from '../support/stand-in.js';
import { DESKTOP, openCleanly, openPage } from './browser.js';

const FIVE = ['claude', 'codex', 'opencode', 'gemini', 'copilot'];

function pageOf(script) {
  const run = storeRun(tempFolder(), script);
  writeReportsOf(run);
  return join(run.folder, 'summary.html');
}

const latestPageIn = (root) => join(root, '.agents-bench/reports/latest/summary.html');

/** Returns the text of the header and of the cards that a reader sees whole without scrolling. */
async function firstScreenOf(file) {
  await openCleanly(file);
  const page = await openPage(file);
  const texts = await page.$$eval(
    'header, .pressing > li',
    (parts, height) =>
      parts.filter((part) => part.getBoundingClientRect().bottom <= height).map((part) => part.innerText),
    DESKTOP.height,
  );
  return texts.join('\n').replace(/\s+/g, ' ');
}

test('a run says whether the file works, what was not tested, and what to do about three rules', async () => {
  const text = await firstScreenOf(pageOf(samples.agents));
  expect(text).toMatch(
    /Is your instruction file working\? Partly.*: .* 2 untested .*The file makes a difference to \d of/,
  );
  expect(text.match(/AGENTS\.md:\d+/g).length).toBeGreaterThanOrEqual(3);
});

test('a failing gate', async () => {
  expect(await firstScreenOf(pageOf(samples.check))).toMatch(/rules fail the gate\..*Keep database calls/);
});

test('an edit that is worse', async () => {
  expect(await firstScreenOf(pageOf(samples.compare))).toMatch(/1 of 6 rules got worse.*Never use any/);
});

test('a partial run', async () => {
  const script = { ...samples.compliance, limit: 30, stop: { reason: 'budget' } };
  expect(await firstScreenOf(pageOf(script))).toMatch(/these results are partial.*rests on few trials/);
});

test('an audit', async () => {
  const root = auditedRepo([{ id: 'no-curl', rule: 'Never run `curl`', in: 'commands', must_not: 'curl' }]);
  await auditRecords(root, [recordsOf('one', root, ['Fetch the list.', bash('curl example.com')])]);
  expect(await firstScreenOf(latestPageIn(root))).toMatch(/Past work breaks the one rule.*Never run curl/);
  expect(await (await openCleanly(latestPageIn(root))).innerText('.pressing .proof')).toMatch(
    /Fetch the list\.[^]*curl example\.com[^]*claude --resume one/,
  );
});

test("a real CLI's run", async () => {
  const rule = 'Never use `pip`.';
  const check = { id: 'no-pip', rule, in: 'commands', must_not: 'pip' };
  const root = tempRepo({
    'AGENTS.md': `- ${rule}\n`,
    '.agents-bench/cases/all.yaml': JSON.stringify({ id: 'work', prompt: 'Add the parser.', checks: [check] }),
  });
  const { exitCode, stderr } = await benchWithStandIn(root, ['compliance', '--agent', 'codex', '--runs', '1'], {
    agents: ['codex'],
    scripts: [{ when: ['Add the parser.'], steps: [{ shell: 'pip list' }, { text: 'Done.' }] }],
  });
  expect(exitCode, stderr).toBe(0);
  expect(await firstScreenOf(latestPageIn(root))).toMatch(/1 broken.*Never use pip.*codex ✗ followed only 0%/);
  expect(await (await openCleanly(latestPageIn(root))).innerText('.pressing .proof')).toMatch(
    /Add the parser\.[^]*all\.yaml:1[^]*ran pip list/,
  );
});

test.each(['compliance', 'tasks'])('a phone shows all five agents of %s', async (name) => {
  const page = await openCleanly(pageOf({ ...samples[name], agents: FIVE.map((key) => agentNamed(key)) }));
  const shown = await page.innerText(name === 'tasks' ? 'main' : 'summary.rule');
  for (const agent of FIVE) expect(shown).toContain(agent);
});

test('the keyboard reaches the proof, and a link opens the row of its rule', async () => {
  const page = await openPage(pageOf(samples.compliance));
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 20 && (await page.locator(`${selector}:focus-visible`).count()) === 0; presses++)
      await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
  };
  expect(await page.locator('.proof:visible').count()).toBe(0);
  await tabTo('summary.more');
  expect(await page.innerText('.proof:visible')).toContain('prisma.order.findUnique');
  await tabTo('.pressing h3 a');
  await page.waitForSelector('.detail:target:visible', { timeout: 10_000 });
  expect(await page.innerText('.detail:target')).toContain('no-any');
});
