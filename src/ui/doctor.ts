import truncate from 'cli-truncate';
import type { AgentHealth, DoctorReport } from '../doctor/types.js';
import { formatPlace } from '../errors.js';
import { count } from '../report/view/numbers.js';
import { inertLine } from '../text/terminal.js';
import { type Block, faint, sections, strong, table, text, toned } from './layout/blocks.js';
import { print } from './print.js';

const RULES_SHOWN = 5;
const RULE_WIDTH = 100;
const GOOD = ['  ', toned('good', '✓ ')];
const BAD = ['  ', toned('bad', '✗ ')];
const NOTE = ['  ', toned('warn', '! ')];

export function printProgress(agent: string): void {
  print([text(faint(`Trying ${agent} against a stand-in model…`))], process.stderr);
}

export function printDoctorReport(report: DoctorReport): void {
  print(sections(setUp(report), ...report.agents.map((health) => agentSection(health, report.rules))));
}

function setUp({ sandbox, suite, prepare, warnings }: DoctorReport): Block[] {
  return [
    text(strong('Set-up')),
    sandbox === 'none' ? text('No sandbox: agents can read your files', NOTE) : text(`Sandbox: ${sandbox}`, GOOD),
    suite.cases === 0
      ? text('No saved cases. "agents-bench init" drafts them.', NOTE)
      : text(`Suite: ${count(suite.cases, 'case')}, ${count(suite.checks, 'check')}`, GOOD),
    ...(prepare ? [text(`prepare: ${prepare}`, GOOD)] : []),
    ...warnings.map((warning) => text(warning, NOTE)),
  ];
}

function agentSection(
  { agent, version, proven, undelivered, works, problems, notes }: AgentHealth,
  rules: number,
): Block[] {
  const arrived = `${rules - undelivered.length} of ${count(rules, 'rule')} can reach the model`;
  const allWork = works && Object.values(works).every(Boolean);
  return [
    text([strong(agent), faint(version ? ` ${version}` : '')]),
    ...(allWork ? [text('A command, an edit and a commit work', GOOD)] : []),
    ...(proven ? [text(arrived, undelivered.length === 0 ? GOOD : BAD)] : []),
    ...[...new Set(undelivered.map(({ reason }) => reason))].flatMap((reason) =>
      sameMiss(undelivered.filter((miss) => miss.reason === reason)),
    ),
    ...problems.map((problem) => text(problem, BAD)),
    ...notes.map((note) => text(note, NOTE)),
  ];
}

function sameMiss(misses: AgentHealth['undelivered']): Block[] {
  const { reason, fix } = misses[0]!;
  const more = misses.length - RULES_SHOWN;
  const rows = misses
    .slice(0, RULES_SHOWN)
    .map((miss) => [faint(formatPlace(miss)), truncate(inertLine(miss.text), RULE_WIDTH)]);
  return [
    text(`${count(misses.length, 'rule')} ${reason}`, '    '),
    table(rows, '      '),
    ...(more > 0 ? [text(faint(`and ${more} more; --json lists them all`), '      ')] : []),
    text(fix, ['      ', strong('Fix: ')]),
  ];
}
