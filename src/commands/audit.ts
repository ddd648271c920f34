import { Flags } from '@oclif/core';
import { agentFlags, runFlags, runOptionsOf, valid } from '../ui/flags.js';
import { RunCommand } from '../ui/run-command.js';

const DAY_MS = 86_400_000;
const UNITS_MS: Record<string, number> = { h: DAY_MS / 24, d: DAY_MS, w: 7 * DAY_MS, y: 365 * DAY_MS };
const DEFAULT_DAYS = 30;

const sinceFlag = Flags.custom<number>({
  parse(typed) {
    const [, amount, unit = ''] = /^(\d{1,4}) ?([hdwy])(?:ours?|ays?|eeks?|ears?)?$/.exec(typed) ?? [];
    const date = /^\d{4}-\d\d-\d\d/.test(typed) ? Date.parse(typed) : NaN;
    const time = amount ? Date.now() - Number(amount) * UNITS_MS[unit]! : date;
    return valid(
      Number.isNaN(time) ? undefined : time,
      `"${typed}" is no period or date. Write it like 90d, 12w or 2026-03-01.`,
    );
  },
});

export default class Audit extends RunCommand {
  static override summary = 'Find the rules that past conversations and commits broke, for free';
  static override description =
    'Grades the conversations that your agents stored for this repo, and its commits, with the standing checks. It only reads them. It calls no agent and sends nothing anywhere without --judge.';
  static override examples = [
    '<%= config.bin %> audit',
    '<%= config.bin %> audit --since 90d',
    '<%= config.bin %> audit --commits 200',
    '<%= config.bin %> audit --diff main',
  ];
  static override flags = {
    since: sinceFlag({
      description: `Only work since then: a period or a date [default: ${DEFAULT_DAYS}d]`,
      helpValue: '90d',
    }),
    conversations: Flags.string({ description: 'Only the conversations in this file or folder', helpValue: 'PATH' }),
    commits: Flags.string({
      description: 'Only these commits: a git range, or a number for the last N',
      helpValue: 'RANGE',
    }),
    diff: Flags.string({
      description: 'Only the working tree against its merge base with this revision. A violation exits 1',
      helpValue: 'BASE',
      exclusive: ['since', 'conversations', 'commits'],
    }),
    check: runFlags.check,
    judge: Flags.boolean({ description: 'Also ask a model about the checks that need a judge, after a quote' }),
    agent: Flags.string({ description: 'With --judge: the agent that judges', dependsOn: ['judge'] }),
    ...agentFlags,
    'dry-run': Flags.boolean({ description: 'With --judge: show the quote, and call no agent' }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Audit);
    const { conversations, commits, diff, judge } = flags;
    const isChosen = [conversations, commits, diff].some((choice) => choice !== undefined);
    const since = flags.since ?? (isChosen ? undefined : Date.now() - DEFAULT_DAYS * DAY_MS);
    const options = runOptionsOf({ ...flags, agent: flags.agent === undefined ? undefined : [flags.agent] });
    const [{ openProject }, { runAudit }] = await Promise.all([
      import('../pipeline/project.js'),
      import('../modes/audit/run.js'),
    ]);
    const project = await openProject(process.cwd());
    await this.withDisplay(options, (display, signal) =>
      runAudit({ conversations, commits, diff, since, judge }, { project, options, display, signal }),
    );
  }
}
