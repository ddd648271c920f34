import { Flags } from '@oclif/core';
import { parseDepth } from '../fillers/depths.js';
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
    'Runs the same cases with neutral padding before the prompt, and compares each depth with depth 0.';
  static override examples = [
    '<%= config.bin %> decay --depths 5k,20k',
    '<%= config.bin %> decay --agent claude --mode turns --filler repo',
    '<%= config.bin %> decay --depths 50k --max-drop 0.2',
  ];
  static override flags = {
    depths: depthsFlag({ description: 'Tokens of padding [default: 5k,10k,20k,50k]', helpValue: '5k,20k' }),
    mode: Flags.option({
      description: 'Send the padding in the prompt, or as earlier turns of the conversation [default: prompt]',
      options: ['prompt', 'turns'] as const,
    })(),
    filler: Flags.string({
      description: 'Pad with your own text or saved conversation, or with "repo" your source files',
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
