import { BaseCommand } from '../ui/base-command.js';
import { jsonFlag } from '../ui/flags.js';

export default class Rules extends BaseCommand {
  static override summary = 'List the rules in the instruction files, and the checks that cover them';
  static override description =
    'Calls no agent. Also flags rules too vague to test, and commands or paths that the repo no longer has.';
  static override examples = ['<%= config.bin %> rules', '<%= config.bin %> rules --json'];
  static override flags = { json: jsonFlag };

  async run(): Promise<void> {
    const { flags } = await this.parse(Rules);
    const { findRepoRoot } = await import('../instructions/repo.js');
    const { listRules } = await import('../drafts/list-rules.js');
    const { findSuiteHome } = await import('../suite/folder.js');
    const root = await findRepoRoot(process.cwd());
    const listing = await listRules(root, findSuiteHome(root, process.cwd()));
    if (flags.json) this.printJson(listing);
    else (await import('../ui/rules.js')).printRules(listing);
  }
}
