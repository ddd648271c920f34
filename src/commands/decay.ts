import { Flags } from '@oclif/core';
import { parseDepth } from '../fillers/depths.js';
import { PADDING_MODES } from '../modes/decay/design.js';
import { runFlags, runOptionsOf, shareFlag, valid } from '../ui/flags.js';
import { RunCommand } from '../ui/run-command.js';

const depthsFlag = Flags.custom<number>({
  multiple: true,
  delimiter: ',',
  parse(typed) {
    const depth = parseDepth(typed);
    return valid(typeof depth === 'number' ? depth : undefined, String(depth));
  },
});

export default class Decay extends RunCommand {
  static override summary = 'Test whether each rule survives a long context';
  static override description =
    'Runs the same cases late in a long conversation, or after its compaction, and compares each depth with depth 0.';
  static override examples = [
    '<%= config.bin %> decay --depths 5k,20k',
    '<%= config.bin %> decay --agent claude --mode compact',
    '<%= config.bin %> decay --depths 50k --max-drop 0.2',
  ];
  static override flags = {
    depths: depthsFlag({
      description: 'Tokens before the prompt [default: 5k,10k,20k,50k; 50k with --mode compact]',
      helpValue: '5k,20k',
    }),
    mode: Flags.option({
      description:
        'Get deep by tool calls on the repo, by those and a compaction, by text in the prompt, or by earlier talk [default: work, or prompt for an agent that cannot]',
      options: PADDING_MODES,
    })(),
    filler: Flags.string({
      description: 'Fill the context with your own text or saved conversation, or with "repo" your source files',
      helpValue: 'PATH',
    }),
    'max-drop': shareFlag({ description: 'Be a gate: exit 1 when a rule loses more than this at depth' }),
    ...runFlags,
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Decay);
    const { decayPlanner } = await import('../modes/decay/planner.js');
    const { depths, mode, filler } = flags;
    await this.runMode(decayPlanner({ depths, mode, filler, maxDrop: flags['max-drop'] }), runOptionsOf(flags));
  }
}
