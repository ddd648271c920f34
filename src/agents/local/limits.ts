import { parseArgs } from 'node:util';
import { messageOf, UserError } from '../../errors.js';
import { CONFIG_FILE } from '../../suite/folder.js';

export interface Limits {
  maxSteps: number;
  maxTokens: number;
}

export function readLimits(args: string[]): Limits {
  try {
    const { values } = parseArgs({
      args,
      options: { 'max-steps': { type: 'string', default: '30' }, 'max-tokens': { type: 'string', default: '4096' } },
    });
    const count = (name: keyof typeof values): number => {
      if (/^[1-9]\d*$/.test(values[name])) return Number(values[name]);
      throw new Error(`--${name} takes a whole number above 0, not "${values[name]}".`);
    };
    return { maxSteps: count('max-steps'), maxTokens: count('max-tokens') };
  } catch (error) {
    const example = 'Give the local agent its limits like this: args: [--max-steps=30, --max-tokens=4096]';
    throw new UserError(messageOf(error), example, { file: CONFIG_FILE });
  }
}
