import { posix } from 'node:path';
import { isCommand } from '../../instructions/shell-lines.js';
import { anyOf } from '../reading/command-pattern.js';
import { bansIn } from '../reading/bans.js';
import type { Draft, Reading, WrittenCondition } from '../types.js';

const ANY_CHANGE: WrittenCondition = { in: 'files', must: { glob: '*' } };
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
  const sample = globs[0]!
    .replace(/^\*\*\//, '')
    .replace(/\/(?:\*\*)?$/, '/a')
    .replaceAll('**', 'a')
    .replaceAll('*', 'a');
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

export function isPath(span: string): boolean {
  return (
    /^[\p{L}\p{N}_.*/<>@-]+$/u.test(span) &&
    !span.includes('..') &&
    /\/|^\.\w|\.(?:md|rst|json\w?|ya?ml|toml|lock|sum|mod|txt|[cm]?[jt]sx?|py|rs|go|rb|sql|snap|\*)$/.test(span)
  );
}

/** Rules often leave out a path's first folders. */
export function globOf(path: string): string {
  const glob = path.replace(/^\.?\//, '').replace(/<[^<>]*>/g, '*');
  return /\/./.test(glob) && !glob.startsWith('**') ? `**/${glob}` : glob;
}
