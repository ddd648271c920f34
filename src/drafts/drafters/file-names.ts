import { spelledOut } from '../../instructions/sentences.js';
import { sourceGlobs } from '../languages.js';
import { appliesToAnyChange } from '../reading/occasion.js';
import { stanceOn } from '../reading/stance.js';
import type { Draft, Reading } from '../types.js';

const CASING = '(?:lowercase )?(kebab|snake)[-_]case';
const FILES =
  '(?:(?:source |module )?file(?:s| ?names?)?(?: (?:and|&) (?:director|folder)\\w+)?|ファイル名|文件(?:名|与目录)?)';
const ASKED = new RegExp(
  `^(?:[\\w ]{1,20}: )?(?:${FILES}(?:[:：]| \\||は| (?:use|are|should be|must be|in)) ?(?:use )?${CASING}|(?:use |prefer )?${CASING} (?:for )?${FILES})(?! for)`,
  'i',
);
const HAS_EXCEPTIONS = /pascal|camel|except/i;

/** "Files: kebab-case". */
export function fileNames(reading: Reading): Draft[] {
  const { sentence, prose, languages } = reading;
  const text = spelledOut(sentence, prose)
    .replaceAll('`', '')
    .replace(/^keep (.*) lower-?case with hyphens/i, '$1: kebab-case');
  const casing = ASKED.exec(text)?.slice(1).find(Boolean)?.toLowerCase();
  if (!casing || HAS_EXCEPTIONS.test(text.split(/[,;]/)[0]!) || !appliesToAnyChange(reading)) return [];
  if (stanceOn(text, /(?:kebab|snake)[-_]case/i) !== 'for') return [];
  if (reading.above.some((heading) => /\b(?:wiki|docs|documentation|pages?|markdown|assets?)\b/i.test(heading)))
    return [];
  const [wanted, other] = casing === 'kebab' ? ['-', '_'] : ['_', '-'];
  const paths = sourceGlobs(languages[0]);
  const named = (stem: string): string[] => [paths[0]!.replace('*', stem)];
  return [
    {
      name: `${casing} case files`,
      work: { kind: 'change', needs: ['new-file'], language: languages[0] },
      check: {
        in: 'files',
        change: 'added',
        paths,
        must_not: { regex: `([A-Z]|[a-z]${other}[a-z])[^/]*$` },
        examples: { pass: named(`read${wanted}settings`), fail: named('readSettings') },
      },
    },
  ];
}
