import type { Problem } from '../instructions/problem.js';
import { count } from '../report/view/numbers.js';
import { type Block, faint, strong, table, text, toned } from './layout/blocks.js';

/** Shows what the repo contradicts in its instruction files, each with its fix. */
export function problemBlocks(problems: readonly Problem[], limit = Infinity): Block[] {
  if (problems.length === 0) return [];
  const rows = problems.slice(0, limit).flatMap(({ file, line, text: sentence, fix }) => [
    [`${file}:${line}`, toned('warn', sentence)],
    ['', faint(fix)],
  ]);
  return [
    text(strong(`The repo contradicts its instructions in ${count(problems.length, 'place')}`)),
    table(rows, '  '),
    ...(problems.length > limit ? [text(faint('  "agents-bench rules" lists them all.'))] : []),
  ];
}
