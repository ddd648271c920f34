import truncate from 'cli-truncate';
import type { AgentHealth, DoctorReport, SkillHealth } from '../doctor/types.js';
import { formatPlace } from '../errors.js';
import { count } from '../report/view/numbers.js';
import { listed } from '../text/clip.js';
import { groupBy } from '../text/group-by.js';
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

function agentSection(health: AgentHealth, rules: number): Block[] {
  const { agent, version, proven, undelivered, works, problems, notes } = health;
  const arrived = `${rules - undelivered.length} of ${count(rules, 'rule')} can reach the model`;
  const allWork = works && Object.values(works).every(Boolean);
  return [
    text([strong(agent), faint(version ? ` ${version}` : '')]),
    ...(allWork ? [text('A command, an edit and a commit work', GOOD)] : []),
    ...(proven ? [text(arrived, undelivered.length === 0 ? GOOD : BAD)] : []),
    ...[...groupBy(undelivered, ({ reason }) => reason)].flatMap(([reason, misses]) => [
      text(`${count(misses.length, 'rule')} ${reason}`, '    '),
      ...placesAndFix(misses),
    ]),
    ...lossSection(health),
    ...skillSection(health.skills),
    ...problems.map((problem) => text(problem, BAD)),
    ...notes.map((note) => text(note, NOTE)),
  ];
}

function lossSection({ lost, probed, unprobed }: AgentHealth): Block[] {
  const times = [
    ['subagent', 'in a subagent', probed.subagents.length > 0, ` (${probed.subagents.join(', ')})`],
    ['new-file', 'for a new file', probed.scopedFiles.length > 0, ` (${listed(probed.scopedFiles)})`],
    ['compaction', 'after a compaction', probed.compaction, ''],
  ] as const;
  return times.flatMap(([when, where, wasTried, tried]) => {
    const losses = lost.filter((loss) => loss.when === when);
    const rules = new Set(losses.map(({ file, line, text }) => `${file}:${line}:${text}`)).size;
    const heading = `${count(rules, 'rule is', 'rules are')} lost ${where}`;
    return [
      ...(rules > 0 ? [text(heading, BAD)] : wasTried ? [text(`No rule is lost ${where}${tried}`, GOOD)] : []),
      ...[...groupBy(losses, ({ reason, fix }) => reason + fix).values()].flatMap((same) => [
        text(same[0]!.reason, '    '),
        ...placesAndFix(same),
      ]),
      ...unprobed.filter((gap) => gap.when === when).map(({ reason }) => text(reason, NOTE)),
    ];
  });
}

function skillSection(all: SkillHealth[]): Block[] {
  const skills = all.filter(({ description }) => description !== 'manual');
  if (skills.length === 0) return [];
  const faulty = skills.filter(({ description }) => description !== 'whole');
  const whole = `${skills.length - faulty.length} of ${count(skills.length, 'skill description')} can reach the model`;
  return [
    text(whole, faulty.length === 0 ? GOOD : BAD),
    ...[...groupBy(faulty, ({ reason }) => reason!)].flatMap(([reason, same]) => [
      text(reason, '    '),
      ...placesAndFix(same.map(({ file, name, fix }) => ({ file, text: name, fix: fix! }))),
    ]),
  ];
}

function placesAndFix(findings: { file: string; line?: number; text: string; fix: string }[]): Block[] {
  const shown = findings.slice(0, RULES_SHOWN);
  const more = findings.length - shown.length;
  const rows = shown.map((finding) => [faint(formatPlace(finding)), truncate(inertLine(finding.text), RULE_WIDTH)]);
  return [
    table(rows, '      '),
    ...(more > 0 ? [text(faint(`and ${more} more; --json lists them all`), '      ')] : []),
    ...[...new Set(shown.map(({ fix }) => fix))].map((fix) => text(fix, ['      ', strong('Fix: ')])),
  ];
}
