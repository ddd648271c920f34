import * as z from 'zod';
import { messageOf } from '../errors.js';
import { refuse, text } from './fields.js';
import type { Matcher } from './types.js';

export const globPattern = text.superRefine((pattern, context) => {
  if (/\\(?:[\w*]|$)/.test(pattern))
    refuse(context, `The glob "${pattern}" has a backslash.`, 'Separate folders with "/".');
  if (pattern.includes('../')) refuse(context, `The glob "${pattern}" has "..".`, 'Give it from the repo root.');
  if (pattern.length > 500 || pattern.split('{').length > 4 || pattern.split(',').length > 25) {
    refuse(
      context,
      'This glob is over the limit of 500 characters, 3 { } groups or 24 commas.',
      'Split it into several.',
    );
  }
});

const regex = z
  .strictObject({
    regex: z.string().min(1).describe('A JavaScript regular expression, without slashes.'),
    flags: z.string().optional().describe('Replaces the default, "mu".'),
  })
  .superRefine(({ regex: source, flags = 'mu' }, context) => {
    if (/^\/(?:\^|\\b).*\/[a-z]*$|^\/.*(?:(?:\$|\\b)\/[a-z]*|\/(?:g|i|gi|gm))$/.test(source)) {
      refuse(
        context,
        'This regex is written between slashes, which it would look for.',
        'Remove them; flags go in "flags".',
        'regex',
      );
    }
    if (source.includes('\b')) {
      refuse(context, 'In double quotes, YAML reads \\b as a backspace.', 'Use single quotes.', 'regex');
    }
    try {
      new RegExp(source, flags);
    } catch (error) {
      const nextStep =
        'Correct it. The default "u" flag wants \\{ and \\} escaped, and allows no needless escape such as \\-.';
      refuse(context, `${messageOf(error)}.`, nextStep, 'regex');
    }
  });

const member = z.lazy(() => matcherSchema);

export const matcherSchema: z.ZodType<Matcher> = z
  .union([
    text.describe('Literal text.'),
    regex,
    z.strictObject({ glob: globPattern.describe('A path pattern, as in .gitignore.') }),
    z.strictObject({ any: z.array(member).min(1) }),
    z.strictObject({ all: z.array(member).min(1).describe('Each may match a different item.') }),
    z.strictObject({ not: member.describe('Matches an item that this does not.') }),
    z.strictObject({
      ast: z.union([text, z.record(z.string(), z.unknown())]).describe('An ast-grep pattern or rule.'),
    }),
    z.strictObject({ run: text.describe('A shell command, run afterwards. Exit 0 matches.') }),
    z.strictObject({ judge: text.describe('A yes/no question for a fresh agent. Yes matches.') }),
  ])
  .meta({ id: 'matcher' });
