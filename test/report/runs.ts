import { conditionsOf } from '../../src/ledger/conditions.js';
import { studiesOfRun } from '../../src/ledger/history.js';
import { outcomeOfStatus, runStateOf } from '../../src/ledger/states.js';
import { createRun } from '../support/create-run.js';
import { modeOf } from '../support/modes.js';

export function agentNamed(key, more = {}) {
  const identity = { kind: 'command', version: '1.0', model: 'm1', billing: 'api', settingsHash: 's' };
  return { key, ...identity, simulated: false, reportsCost: true, ...more };
}

/**
 * Stores a sealed run in which the product's own experiment asks for the trials. Each check or task says what happens
 * under `present`, `hidden` and so on: a rate, an outcome, or a function of the trial that gives either.
 */
export function storeRun(
  reportsFolder,
  { checks = [], tasks = [], trial = () => ({}), limit = Infinity, stop, ...rest },
) {
  const writer = createRun(reportsFolder, planOf(checks, tasks, rest));
  const { run } = writer;
  const open = () =>
    studiesOfRun(modeOf(run.plan.design), run).flatMap(({ study, history }) =>
      study.next(history).flatMap(({ arm, depth, stage, upTo }) => {
        const done = history({ arm, depth, stage }).ordered.length;
        const cell = { agent: study.agent, subject: study.subject, arm, depth, stage };
        return Array.from({ length: upTo - done }, (_, index) => ({ ...cell, slot: done + index }));
      }),
    );
  for (let wanted = open(); wanted.length > 0 && run.records.length < limit; wanted = open()) {
    for (const cell of wanted.slice(0, limit - run.records.length)) {
      const task = tasks.find(({ id }) => id === cell.subject);
      const own = checks.filter((check) => (check.case ?? check.id) === cell.subject);
      const grades = task
        ? taskGrade(task, cell)
        : { results: Object.fromEntries(own.map((check) => [check.id, resultOf(check, cell)])) };
      writer.append({ ...recordOf(run, cell), ...grades, ...trial(cell) });
    }
  }
  if (stop) writer.append({ type: 'stop', at: run.plan.createdAt, detail: '', abandonedCalls: 0, ...stop });
  writer.seal();
  return run;
}

function planOf(checks, tasks, { agents = [agentNamed('claude')], design, ...rest }) {
  const definedAt = { file: '.agents-bench/cases/a.yaml', line: 1 };
  const quotes = [...new Set(checks.flatMap(({ rule }) => rule ?? []))];
  const text = rest.instructions?.[0].text ?? `# Rules\n\n${quotes.map((rule) => `- ${rule}\n`).join('')}`;
  const locate = (rule) => {
    const line = text.slice(0, text.indexOf(rule)).split('\n').length;
    return { file: 'AGENTS.md', line, endLine: line, text: rule, tokens: 12 };
  };
  const cases = [...new Set(checks.map((check) => check.case ?? check.id))].map((id) => {
    const own = checks.filter((check) => (check.case ?? check.id) === id);
    const defined = own.map(({ id, rule, define }) => ({
      id,
      rule,
      in: 'commands',
      quantifier: 'must',
      matcher: 'x',
      definedAt,
      ...define,
    }));
    return { id, prompts: own[0].prompts ?? ['Do the work.'], followUps: own[0].followUps, checks: defined, definedAt };
  });
  return {
    format: 1,
    toolVersion: '0.1.0',
    createdAt: '2026-03-02T09:30:00.000Z',
    seed: 1,
    design: {
      kind: tasks.length > 0 ? 'tasks' : 'compliance',
      maxRuns: 30,
      ...(tasks.length > 0 && { arms: ['present'], runs: 3 }),
      ...design,
    },
    agents,
    cases,
    tasks: tasks.map(({ id, level = 'L1' }) => ({
      id,
      level,
      prompt: 'Fix it.',
      timeBudgetSeconds: 900,
      allowNetwork: false,
      hash: 'h',
    })),
    instructions: [{ path: 'AGENTS.md', text }],
    arms: {},
    rules: Object.fromEntries(checks.filter(({ rule }) => rule).map(({ id, rule }) => [id, locate(rule)])),
    delivery: Object.fromEntries(agents.map(({ key }) => [key, { proven: true, undelivered: {} }])),
    snapshots: { repo: 'r' },
    environment: { sandbox: 'bubblewrap', share: [], network: [] },
    drafted: false,
    warnings: [],
    ...rest,
  };
}

function recordOf({ plan, records }, cell) {
  return {
    type: 'trial',
    id: String(records.length + 1).padStart(5, '0'),
    ...cell,
    attempt: 0,
    retried: false,
    number: cell.slot,
    wording: cell.slot % (plan.cases.find(({ id }) => id === cell.subject)?.prompts.length ?? 1),
    startedAt: plan.createdAt,
    wallMs: 60_000,
    ending: { kind: 'completed' },
    model: plan.agents.find(({ key }) => key === cell.agent).model,
    usage: { input: 1000, cached: 0, output: 100, cost: 0.1 },
    calls: 1,
    cost: 0.1,
    denied: [],
    conditions: conditionsOf(plan, cell),
    files: {},
  };
}

/** A rate spreads its failures evenly, so that every prefix is close to it. */
function outcomeOf(script, cell) {
  const given = script[cell.arm] ?? script.present;
  const what = typeof given === 'function' ? given(cell) : given;
  if (typeof what === 'string') return what;
  const passesIn = (trials) => Math.round(trials * what - 1e-9);
  return passesIn(cell.slot + 1) > passesIn(cell.slot) ? 'passed' : 'failed';
}

function resultOf(check, cell) {
  const outcome = outcomeOf(check, cell);
  if (outcome === 'failed')
    return { outcome, excerpt: check.excerpt ?? { text: 'let a: any', place: 'src/a.ts', line: 3 } };
  return { outcome, reason: outcome === 'passed' ? undefined : check.reason, modelJudged: check.modelJudged };
}

function taskGrade(task, cell) {
  const outcome = outcomeOf(task, cell);
  const status = { passed: 'success', timeout: 'failed' }[outcome] ?? outcome;
  const ending = { kind: outcome === 'timeout' ? 'timeout' : 'completed' };
  const gradeState = { timeout: 'skipped', outage: 'outage' }[outcome] ?? 'graded';
  const score = { success: 1, partial: 0.5, failed: 0, outage: null }[status];
  const tests = gradeState === 'graded' ? { passed: score * 4, total: 4 } : undefined;
  return {
    ending,
    results: { [task.id]: { outcome: outcomeOfStatus(status) } },
    task: {
      status,
      score,
      runState: runStateOf(ending),
      gradeState,
      tests,
      reason: status === 'success' ? undefined : task.reason,
    },
  };
}
