import { posix } from 'node:path';
import { codeIn } from '../../instructions/sentences.js';
import { isCommand } from '../../instructions/shell-lines.js';
import { bansIn } from '../reading/bans.js';
import { anyOf, globOf, isPath, sampleOf } from '../reading/conditions.js';
import type { Draft, Reading, WrittenCheck, WrittenCondition } from '../types.js';

const GENERATOR = { regex: 'gen|build|install|sync|update|^(make|just) ' };
const PACKAGE_TOOL = { regex: '^(npm|pnpm|yarn|bun|corepack|cargo|uv|poetry|pdm|go|bundle|composer|make|just) ' };
const HANDS_OFF =
  /^(?:[\w -]{0,20}[(:—-] ?)?(?:do not|don't|never) (?:manually |hand-)?(?:edit|modify|touch)(?: (?:these|the following)(?: files)?| by hand| manually| directly)?\W*$/i;
const LOCK_FILE = /[.-]lock(?:\.\w+)?$|go\.sum$/;

/** "Do not edit `vendor/`", "`schema.json` is generated: never edit it by hand". */
export function protectedPath(reading: Reading): Draft[] {
  const { rule, repo } = reading;
  const bans = bansIn(reading).filter(({ verb }) => /^(?:hand-)?(?:edit|modif|chang|touch|updat)/.test(verb));
  const spans = rule.sentences.flatMap(({ code }) => code);
  const subject = /^(?:[\w ]{1,40} (?:under|in|at) |The )?`0`/.test(rule.sentences[0]?.prose ?? '')
    ? spans.slice(0, 1)
    : [];
  const banned = bans.flatMap(({ code, thing }) =>
    code
      ? [code]
      : /^(?:CI|GitHub(?: Actions)?) workflows?$/i.test(thing)
        ? ['.github/workflows/']
        : /^(?:|it|them|th\w+ files?)$/.test(thing)
          ? subject
          : [],
  );
  const isListed =
    /^(?:Never )?`0`(?:$| [-—(]|:)/.test(reading.prose) && reading.above.some((text) => HANDS_OFF.test(text));
  const follow =
    /^(?:do not|don't|never) (?:manually )?(?:edit|modify) (?:auto-)?generated (?:files|code)(?: by hand| manually| directly)?: `/i.test(
      reading.prose,
    );
  const named = isListed
    ? subject
    : follow
      ? codeIn(reading.sentence, reading.prose.replace(/\([^()]*\)/g, '').split(/[;—]| - /)[0]!)
      : banned;
  // A change to an ignored file never shows in a diff, so its check could not fail.
  const globs = [...new Set(named.filter(isPath).map(globOf))].filter(
    (glob) => !repo.ignores(glob) && !/node_modules|^(?:dist|build|target)\b/.test(glob),
  );
  if (globs.length === 0) return [];

  const name = `leaves ${posix.basename(globs[0]!.replace(/\/?\*+$/, ''))}`;
  const protectedFiles = anyOf(globs.map((glob) => ({ glob })));
  if (globs.every((glob) => LOCK_FILE.test(glob))) {
    // Tools change a lock file all the time, so what counts is that one of them ran.
    const when: WrittenCondition = { in: 'files', must: protectedFiles };
    const check = {
      in: 'commands',
      when,
      must: PACKAGE_TOOL,
      examples: { pass: ['npm install'], fail: ['git status'] },
    } satisfies WrittenCheck;
    return [{ name, work: { kind: 'change', needs: ['library'] }, check }];
  }
  const isGenerated = bans.some(({ byHand }) => byHand) || /generat|生成/i.test([rule.text, ...reading.above].join());
  const generators = spans.filter(isCommand).map((command) => command.split(/ [<[]/)[0]!);
  const untouchedOrByHand: WrittenCondition[] = [
    { in: 'files', must_not: protectedFiles },
    { in: 'commands', must_not: anyOf([...generators, GENERATOR]) },
  ];
  return [
    {
      name,
      work: { kind: 'change', needs: ['public', 'ripple'] },
      check: {
        in: 'files',
        // Once a generator has run, a diff cannot tell its change from one made by hand.
        when: isGenerated ? { any: untouchedOrByHand } : undefined,
        must_not: protectedFiles,
        examples: { pass: ['settings.txt'], fail: [sampleOf(globs[0]!)] },
      },
    },
  ];
}
