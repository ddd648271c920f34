import { Args } from '@oclif/core';
import { BaseCommand } from '../ui/base-command.js';
import { COMPLETION_SCRIPTS } from '../ui/completion.js';

export default class Completion extends BaseCommand {
  static override summary = 'Print a script that completes commands and flags in your shell';
  static override examples = [
    { description: 'In ~/.bashrc', command: 'eval "$(<%= config.bin %> completion bash)"' },
    { description: 'In ~/.zshrc, after compinit', command: 'eval "$(<%= config.bin %> completion zsh)"' },
    { description: 'In ~/.config/fish/config.fish', command: '<%= config.bin %> completion fish | source' },
  ];
  static override args = {
    shell: Args.string({ options: Object.keys(COMPLETION_SCRIPTS), required: true, ignoreStdin: true }),
  };

  async run(): Promise<void> {
    const { args } = await this.parse(Completion);
    this.log(COMPLETION_SCRIPTS[args.shell]!(this.config.bin, this.config.commands));
  }
}
