import { Flags } from '@oclif/core';
import { BaseCommand } from '../ui/base-command.js';
import { jsonFlag, listFlag } from '../ui/flags.js';

export default class Trend extends BaseCommand {
  static override summary = 'Follow each check and task across stored runs';
  static override description =
    'Marks a drop that is too large to be noise, and says what changed between the two runs. Also writes the trend as a page. Calls no agent.';
  static override examples = ['<%= config.bin %> trend', '<%= config.bin %> trend --check no-any --agent claude'];
  static override flags = {
    agent: listFlag({ description: 'Only these agents', helpValue: 'a,b' }),
    check: listFlag({ description: 'Only these checks or tasks', helpValue: 'ID' }),
    output: Flags.string({
      description: 'Where to write the page [default: trend.html beside the runs]',
      helpValue: 'FILE',
    }),
    json: jsonFlag,
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Trend);
    const { writeTrend } = await import('../stored/trend.js');
    const { trend, page } = await writeTrend(process.cwd(), {
      agents: flags.agent,
      ids: flags.check,
      output: flags.output,
    });
    const { printTrend } = await import('../ui/trend.js');
    printTrend(trend, { json: flags.json, page });
  }
}
