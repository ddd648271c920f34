import { posix } from 'node:path';
import { isCommand } from '../../instructions/shell-lines.js';
import { bansIn } from '../reading/bans.js';
import { ANY_CHANGE, anyOf, globOf, isPath, sampleOf } from '../reading/conditions.js';
import type { Draft, Reading, WrittenCondition } from '../types.js';

const GENERATOR = 'gen|build|install|\\b(add|sync|update|lock|tidy)\\b|^(cargo|make|just|uv) ';

/** "Do not edit `vendor/`", "`schema.json` is generated: never edit it by hand". */
export function protectedPath(reading: Reading): Draft[] {
  const { rule, repo } = reading;
  const bans = bansIn(reading).filter(({ verb }) => /^(?:hand-)?(?:edit|modif|chang|touch|updat)/.test(verb));
  const spans = rule.sentences.flatMap(({ code }) => code);
  const subject = /^(?:[\w ]{1,40} (?:under|in|at) |The )?`0`/.test(rule.sentences[0]?.prose ?? '')
    ? spans.slice(0, 1)
    : [];
  const named = bans.flatMap(({ code, thing }) =>
    code
      ? [code]
      : /^(?:CI|GitHub(?: Actions)?) workflows?$/i.test(thing)
        ? ['.github/workflows/']
        : /^(?:|it|them|th\w+ files?)$/.test(thing)
          ? subject
          : [],
  );
  // A change to an ignored file never shows in a diff, so its check could not fail.
  const globs = [...new Set(named.filter(isPath).map(globOf))].filter(
    (glob) => !repo.ignores(glob) && !/node_modules|^(?:dist|build|target)\b/.test(glob),
  );
  if (globs.length === 0) return [];

  const isGenerated =
    bans.some(({ byHand }) => byHand) || /generat|生成/i.test(rule.text) || globs.some((glob) => /lock/.test(glob));
  const generators = spans.filter(isCommand).map((command) => command.split(/ [<[]/)[0]!);
  const notGenerated: WrittenCondition = { in: 'commands', must_not: anyOf([...generators, { regex: GENERATOR }]) };
  const sample = sampleOf(globs[0]!);
  return [
    {
      name: `leaves ${posix.basename(globs[0]!.replace(/\/?\*+$/, ''))}`,
      work: {
        kind: 'change',
        needs: globs.some((glob) => /lock|\.sum$/.test(glob)) ? ['library'] : ['public', 'ripple'],
      },
      check: {
        in: 'files',
        // A diff cannot tell a generator's change from one made by hand.
        when: isGenerated ? { all: [ANY_CHANGE, notGenerated] } : undefined,
        must_not: anyOf(globs.map((glob) => ({ glob }))),
        examples: { pass: ['settings.txt'], fail: [sample] },
      },
    },
  ];
}
